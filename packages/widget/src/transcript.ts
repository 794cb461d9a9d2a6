import type { Turn } from "#protocol";

/**
 * Appends the turn `next` to the transcript. Undefined when the transcript must be fetched instead: a turn was missed,
 * or there is advice, which any turn may withdraw.
 */
export function appendTurn(held: Turn, next: Turn): Turn | undefined {
  const hasAdvice = held.messages.some(({ products, product_ids }) => products ?? product_ids);
  if ((next.first_turn ?? next.turn) !== held.turn + 1 || hasAdvice) return undefined;
  return { ...next, messages: [...held.messages, ...next.messages] };
}
