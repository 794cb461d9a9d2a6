import { render } from "preact";
import type { Profile, Turn } from "#protocol";
import { connect } from "./api.ts";
import type { Bookmark } from "./bookmark.ts";
import { Conversation } from "./conversation.ts";
import { adoptStyles, setStyles } from "./styles/adopt-styles.ts";
import { STYLES } from "./styles/styles.ts";
import { Widget } from "./views/widget.tsx";

/** A shop's look, and the words of a short conversation to show it on. */
interface Look extends Pick<Profile, "name" | "language" | "theme"> {
  readonly greeting: string;
  readonly answer: string;
  readonly question: string;
  readonly options: readonly string[];
}

const NO_BOOKMARK: Bookmark = { read: () => undefined, write() {}, async saveFile() {}, file: async () => undefined };

setStyles(STYLES);

/**
 * For the console's Settings page, as a bundle of its own: the open chat and the closed bubble, as two children of
 * `container`, which must be inert. Its conversation is never opened, so nothing is asked for or stored.
 */
export function showPreview(container: HTMLElement, look: Look): void {
  const { name, language, theme } = look;
  const api = connect("/", language, "");
  const conversation = new Conversation({ api, bookmark: NO_BOOKMARK, onChange() {}, onTurn() {} });
  const profile = { tenant: "", name, language, languages: [language], free_text: true, theme };
  conversation.view = { ...conversation.view, profile, transcript: transcriptOf(look) };

  (["inline", "bubble"] as const).forEach((mode, at) => {
    const host = (container.children[at] as HTMLElement | undefined) ?? addHost(container);
    const props = { host, conversation, language, mode, shown: mode === "inline" };
    render(<Widget {...props} />, host.shadowRoot as ShadowRoot);
  });
}

function addHost(container: HTMLElement): HTMLElement {
  const host = container.appendChild(document.createElement("div"));
  // The bubble is fixed to the window's corner, unless something contains it.
  Object.assign(host.style, { display: "block", contain: "layout" });
  adoptStyles(host.attachShadow({ mode: "open" }), window);
  return host;
}

function transcriptOf({ language, greeting, answer, question, options }: Look): Turn {
  const choices = options.map((label) => ({ value: label, label }));
  return {
    turn: 1,
    language,
    messages: [
      { role: "bot", kind: "text", text: greeting },
      { role: "customer", kind: "text", text: answer },
      { role: "bot", kind: "text", text: question, field: "sample" },
    ],
    question: { field: "sample", type: "enum", label: question, text: question, options: choices, suggested: null },
    state: {
      ...{ status: "active", current_node: "", path: [], facts: {}, outcomes: {} },
      ...{ product_ids: [], handoff_reason: null, flow_version: "" },
    },
    summary: [],
  };
}
