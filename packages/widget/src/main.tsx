import { render } from "preact";
import { connect } from "./api.ts";
import { bookmarkAt } from "./bookmark.ts";
import { Conversation } from "./conversation.ts";
import answers from "./styles/answers.css";
import base from "./styles/base.css";
import cards from "./styles/cards.css";
import frame from "./styles/frame.css";
import messages from "./styles/messages.css";
import summary from "./styles/summary.css";
import { Chat } from "./views/chat.tsx";

// The API lives where this script came from, which is known only while the script first runs.
const server = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || location.href);

// Unlike a <style> tag, a constructed sheet passes a host page's `style-src`.
const sheet = new CSSStyleSheet();
sheet.replaceSync(base + frame + messages + cards + answers + summary);

class SendaChat extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  #conversation: Conversation | undefined;

  connectedCallback() {
    const tenant = this.getAttribute("tenant") ?? "";
    const language = this.getAttribute("language");
    const address = new URL(`v1/tenants/${encodeURIComponent(tenant)}`, server).href;
    const conversation = new Conversation({
      api: connect(address, language || navigator.language),
      bookmark: bookmarkAt(`senda ${address} ${language ?? ""}`),
      onChange: () => draw(),
    });
    const draw = () =>
      render(<Chat conversation={conversation} language={language || navigator.language} />, this.#root);
    this.#root.adoptedStyleSheets = [sheet];
    this.#conversation = conversation;
    void conversation.open();
  }

  disconnectedCallback() {
    this.#conversation?.close();
    render(null, this.#root);
  }
}

if (!customElements.get("senda-chat")) customElements.define("senda-chat", SendaChat);
