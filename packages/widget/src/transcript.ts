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

function withdraw(messages: readonly Message[], ids: readonly string[]): Message[] {
  return messages.map((message) => {
    const products = message.products?.map((card) => (ids.includes(card.id) ? { ...card, withdrawn: true } : card));
    return products ? { ...message, products } : message;
  });
}
