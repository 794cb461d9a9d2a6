import type { Turn } from "#protocol";

/**
 * `next`, holding every message so far, or undefined when only the server can tell: someone spoke in between, or there
 * is advice, which any turn may take back.
 */
export function extend(held: Turn, next: Turn): Turn | undefined {
  const hasAdvice = held.messages.some(({ products, product_ids }) => products ?? product_ids);
  if (next.turn !== held.turn + 1 || hasAdvice) return undefined;
  return { ...next, messages: [...held.messages, ...next.messages] };
}
