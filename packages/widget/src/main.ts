import { SendaChat } from "./element.tsx";

if (!customElements.get("senda-chat")) customElements.define("senda-chat", SendaChat);

// A script tag with `data-tenant` stands for an element with the same attributes.
const script = document.currentScript;
if (script?.dataset.tenant) {
  const chat = document.createElement("senda-chat");
  for (const name of SendaChat.observedAttributes) {
    const value = script.dataset[name];
    if (value !== undefined) chat.setAttribute(name, value);
  }
  const add = () =>
    script.dataset.mode === "inline" && document.body.contains(script)
      ? script.after(chat)
      : document.body.append(chat);
  if (document.body) add();
  else addEventListener("DOMContentLoaded", add);
}
