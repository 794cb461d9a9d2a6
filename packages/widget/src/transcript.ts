import type { Turn } from "#protocol";

/**
 * `next`, holding every message so far, or undefined when only the server can tell: someone spoke in between, or there
 * are cards, which any turn may take back.
 */
export function extend(held: Turn, next: Turn): Turn | undefined {
  if (next.turn !== held.turn + 1 || held.messages.some(({ products }) => products)) return undefined;
  return { ...next, messages: [...held.messages, ...next.messages] };
}
