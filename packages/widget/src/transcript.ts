import type { Message, Turn } from "#protocol";

/** `next`, holding every message so far, just as the server gives it after a reload. */
export function extend(transcript: Turn, next: Turn): Turn {
  let messages = transcript.messages;
  for (const message of next.messages) {
    if (message.code === "withdrawn") messages = withdraw(messages, message.product_ids ?? []);
    messages = [...messages, message];
  }
  return { ...next, messages };
}

/** Advice given for an earlier problem still stands, though it be the same product. */
function withdraw(messages: readonly Message[], ids: readonly string[]): Message[] {
  const problemStart = messages.findLastIndex(({ code }) => code === "restarted");
  return messages.map((message, index) => {
    if (index < problemStart) return message;
    const products = message.products?.map((card) => (ids.includes(card.id) ? { ...card, withdrawn: true } : card));
    return products ? { ...message, products } : message;
  });
}
