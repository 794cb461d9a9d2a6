import { useLayoutEffect, useRef } from "preact/hooks";
import type { Conversation } from "../conversation.ts";
import { paint, prefersDark, smallScreen, themeOf } from "../theme.ts";
import { unread } from "../view.ts";
import { Chat } from "./chat.tsx";
import { Icon } from "./icon.tsx";
import { Locale, localeOf } from "./locale.ts";
import { Site } from "./site.ts";
import { useKeyboardRoom } from "./use-keyboard-room.ts";

interface Props {
  host: HTMLElement;
  conversation: Conversation;
  /** The one asked for. It holds until the server says which it speaks. */
  language: string;
  mode: "bubble" | "inline" | "page";
  shown: boolean;
}

/** A tab stop at the edge of a panel that covers the page. It passes focus to the control `at` the other end. */
function turnAround(at: 0 | -1) {
  const pass = ({ parentElement }: Element) =>
    [...(parentElement?.querySelectorAll<HTMLElement>(".thread, button:enabled") ?? [])]
      .filter((control) => control.offsetParent)
      .at(at)
      ?.focus();
  // biome-ignore lint/a11y/noStaticElementInteractions: focus never rests on it
  return <span class="unseen" tabindex={0} onFocus={(event) => pass(event.currentTarget)} />;
}

/** The chat in its place on the page, and for a bubble the button that opens it. */
export function Widget({ host, conversation, language: wanted, mode, shown }: Props) {
  const { profile, transcript, anonymous, trouble } = conversation.view;
  const language = transcript?.language ?? profile?.language ?? wanted;
  const locale = localeOf(language, profile);
  const theme = themeOf(host, profile);
  const name = profile?.name ?? locale.strings.conversation;
  const label = host.getAttribute("label");
  const news = shown ? 0 : unread(conversation.view);
  const told = news > 0 ? `${locale.strings.unread}: ${news}` : "";
  const floats = mode === "bubble";
  const covers = floats && smallScreen.matches;
  const root = useRef<HTMLDivElement>(null);
  const wasShown = useRef(shown);

  useKeyboardRoom(root, covers || mode === "page");
  useLayoutEffect(() => void (root.current && paint(root.current, theme)));
  useLayoutEffect(() => {
    if (shown !== wasShown.current) root.current?.querySelector<HTMLElement>(shown ? ".thread" : ".launcher")?.focus();
    wasShown.current = shown;
  });

  return (
    <div
      class="root"
      ref={root}
      data-mode={mode}
      data-position={theme.position}
      data-dark={theme.scheme === "dark" || (theme.scheme !== "light" && prefersDark.matches) || undefined}
    >
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: each of its roles takes a name */}
      <div
        class="panel"
        role={floats ? "dialog" : mode === "page" ? "main" : "region"}
        aria-label={name}
        aria-modal={covers || undefined}
        hidden={!shown}
      >
        {covers && turnAround(-1)}
        <Locale.Provider value={locale}>
          <Site.Provider value={profile?.site ?? (mode === "page" ? undefined : location.origin)}>
            <Chat
              conversation={conversation}
              name={name}
              heading={mode === "page" ? "h1" : "h2"}
              logo={theme.logo}
              shown={shown}
              onClose={floats ? () => host.removeAttribute("open") : undefined}
            />
          </Site.Provider>
        </Locale.Provider>
        {covers && turnAround(0)}
      </div>
      {floats && (
        <button
          type="button"
          class="primary launcher"
          lang={language}
          data-action="open"
          aria-label={`${label || name}${told && `. ${told}`}`}
          aria-haspopup="dialog"
          // Until the theme is known, it would show in the wrong colour and corner.
          hidden={shown || !(profile || anonymous || trouble)}
          onClick={() => host.toggleAttribute("open")}
        >
          <Icon name="chat" />
          {label}
          {news > 0 && <b data-unread={news}>{news}</b>}
        </button>
      )}
      {floats && (
        <span class="unseen" role="status" lang={language}>
          {told}
        </span>
      )}
    </div>
  );
}
