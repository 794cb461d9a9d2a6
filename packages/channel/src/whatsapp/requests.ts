import type { OutboundMessage } from "#protocol";

export function contentOf({ text, buttons, list, footer }: OutboundMessage, image?: { id: string } | { link: string }) {
  if (image) return { type: "image", image: { ...image, ...(text && { caption: text }) } };
  if (!buttons && !list) return { type: "text", text: { body: text, preview_url: false } };
  const action = list
    ? { button: list.button, sections: [{ rows: list.rows }] }
    : { buttons: buttons?.map((reply) => ({ type: "reply", reply })) };
  const interactive = {
    type: list ? "list" : "button",
    body: { text },
    ...(footer && { footer: { text: footer } }),
    action,
  };
  return { type: "interactive", interactive };
}

const quickReply = (payload: string, index: number) => ({
  type: "button",
  sub_type: "quick_reply",
  index: String(index),
  parameters: [{ type: "payload", payload }],
});

export const templateOf = (name: string, language: string, taps: readonly string[]) => ({
  type: "template",
  template: {
    name,
    language: { policy: "deterministic", code: language.replace("-", "_") },
    ...(taps.length > 0 && { components: taps.map(quickReply) }),
  },
});
