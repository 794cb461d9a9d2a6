import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "../conversation.ts";
import { Composer } from "./composer.tsx";
import { useLanguage, useStrings } from "./context.ts";
import { EmergencyNote } from "./emergency-note.tsx";
import { EraseNote } from "./erase-note.tsx";
import { Icon } from "./icon.tsx";
import { Picture } from "./picture.tsx";
import { Summary } from "./summary.tsx";
import { Thread } from "./thread.tsx";
import { TroubleNote } from "./trouble-note.tsx";
import { useFocusRecovery } from "./use-focus-recovery.ts";

interface Props {
  conversation: Conversation;
  name: string;
  /** On a shop's page, the first heading is the shop's. */
  heading: "h1" | "h2";
  logo?: string;
  shown: boolean;
  onClose?: () => void;
}

export function Chat({ conversation, name, heading: Heading, logo, shown, onClose }: Props) {
  const { transcript, newFrom = Infinity, waiting, sent } = conversation.view;
  const strings = useStrings();
  const status = transcript?.state.status;
  const frame = useRef<HTMLDivElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);
  const [summaryOpen, setSummaryOpen] = useState(false);
  const [erasing, setErasing] = useState(false);

  useFocusRecovery(frame, waiting);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only what the customer does opens or closes these
  useLayoutEffect(() => {
    const fresh = transcript?.messages.slice(newFrom);
    setSummaryOpen(fresh?.some(({ code }) => code === "summary") ?? false);
    setErasing(false);
  }, [sent]);
  useLayoutEffect(() => {
    if (summaryOpen) frame.current?.querySelector("aside")?.focus();
  }, [summaryOpen]);

  function closeSummary() {
    setSummaryOpen(false);
    toggle.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    // The host page would take typing for its own shortcuts, since from outside this is no text box.
    if (event.key?.length === 1) event.stopPropagation();
    if (event.key !== "Escape" || event.isComposing) return;
    if (erasing) setErasing(false);
    else if (summaryOpen) closeSummary();
    else onClose?.();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens to events of the controls inside
    <div
      class="frame"
      ref={frame}
      lang={useLanguage()}
      data-status={status}
      data-turn={transcript?.turn}
      data-node={transcript?.state.current_node}
      data-emergency={transcript?.state.emergency}
      data-waiting={waiting || undefined}
      onKeyDown={onKeyDown}
    >
      <header>
        <span class="avatar" aria-hidden="true">
          {[...name][0]}
          <Picture address={logo} />
        </span>
        <div>
          <Heading class="name">{name}</Heading>
          <small role="status">
            {!status ||
            status === "active" ||
            status === "completed" ||
            status === "waiting" ||
            transcript?.state.resolved
              ? strings.automated
              : strings[status]}
          </small>
        </div>
        {transcript && (
          <>
            <button
              ref={toggle}
              type="button"
              class="option narrow"
              data-action="summary"
              title={strings.summary}
              aria-label={`${strings.summary}: ${transcript.summary.length}`}
              aria-controls="summary"
              aria-expanded={summaryOpen}
              onClick={() => setSummaryOpen(!summaryOpen)}
            >
              <Icon name="list" />
              {transcript.summary.length}
            </button>
            <button
              type="button"
              class="quiet round"
              data-action="erase"
              title={strings.erase}
              aria-label={strings.erase}
              onClick={() => setErasing(!erasing)}
            >
              <Icon name="erase" />
            </button>
          </>
        )}
        {onClose && (
          <button type="button" class="quiet round" data-action="close" aria-label={strings.close} onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </header>
      <Thread conversation={conversation} shown={shown} />
      <Summary conversation={conversation} open={summaryOpen} onClose={closeSummary} />
      <EmergencyNote view={conversation.view} />
      <footer>
        {erasing && transcript && <EraseNote conversation={conversation} onCancel={() => setErasing(false)} />}
        <TroubleNote conversation={conversation} />
        <Composer conversation={conversation} />
      </footer>
    </div>
  );
}
