import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "../conversation.ts";
import { stringsFor } from "../strings.ts";
import { Composer } from "./composer.tsx";
import { Icon } from "./icon.tsx";
import { Language } from "./locale.ts";
import { Summary } from "./summary.tsx";
import { Thread } from "./thread.tsx";
import { TroubleNote } from "./trouble-note.tsx";
import { useKeptFocus } from "./use-kept-focus.ts";

interface Props {
  conversation: Conversation;
  /** The one asked for. It holds until the server says which it speaks. */
  language: string;
}

export function Chat({ conversation, language: wanted }: Props) {
  const { profile, transcript, newFrom, waiting, trouble } = conversation.view;
  const language = transcript?.language ?? profile?.language ?? wanted;
  const strings = stringsFor(language);
  const status = transcript?.state.status;
  const accent = profile?.theme.accent ?? "";
  const frame = useRef<HTMLDivElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);
  const [summaryOpen, setSummaryOpen] = useState(false);

  useKeptFocus(frame, waiting);
  useLayoutEffect(() => {
    const fresh = newFrom === undefined ? [] : transcript?.messages.slice(newFrom);
    setSummaryOpen(fresh?.some(({ code }) => code === "summary") ?? false);
  }, [transcript]);
  useLayoutEffect(() => {
    if (summaryOpen) frame.current?.querySelector("aside")?.focus();
  }, [summaryOpen]);

  function closeSummary() {
    setSummaryOpen(false);
    toggle.current?.focus();
  }

  return (
    <Language.Provider value={language}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only listens to events of the controls inside */}
      <div
        class="frame"
        ref={frame}
        lang={language}
        style={{ "--brand": CSS.supports("color", accent) ? accent : "initial" }}
        data-status={status}
        data-turn={transcript?.turn}
        data-node={transcript?.state.current_node}
        data-waiting={waiting || undefined}
        onKeyDown={({ key }) => key === "Escape" && summaryOpen && closeSummary()}
        onClickCapture={dropSecondClick}
      >
        <header>
          <span class="avatar" aria-hidden="true">
            {[...(profile?.name ?? "")][0]}
          </span>
          <div>
            <h1>{profile?.name ?? strings.conversation}</h1>
            <small role="status">
              {!status || status === "active" || status === "completed" ? strings.automated : strings[status]}
            </small>
          </div>
          {transcript && (
            <button
              ref={toggle}
              type="button"
              class="option narrow"
              data-action="summary"
              aria-label={`${strings.summary}: ${transcript.summary.length}`}
              aria-controls="summary"
              aria-expanded={summaryOpen}
              onClick={() => setSummaryOpen(!summaryOpen)}
            >
              <Icon name="list" />
              {transcript.summary.length}
            </button>
          )}
        </header>
        <Thread conversation={conversation} />
        <Summary conversation={conversation} open={summaryOpen} onClose={closeSummary} />
        <footer>
          {trouble && <TroubleNote conversation={conversation} />}
          <Composer conversation={conversation} />
        </footer>
      </div>
    </Language.Provider>
  );
}

/** A quick server puts the next question's button under the second half of a double click. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.stopPropagation();
  event.preventDefault();
}
