import type { Card, SessionHead, StoredTurn } from "#protocol";
import { seal, type UnsignedTurn, unseal } from "#store";

const purposeOf = (tenant: string) => `ref\n${tenant}`;

export const cardsOf = ({ messages }: Pick<StoredTurn, "messages">) =>
  messages.flatMap(({ products }) => products ?? []);

export const withRef = (url: string, ref: string | undefined, name = "senda_ref") =>
  ref ? url.replace(/^[^#]*/, (start) => `${start}${start.includes("?") ? "&" : "?"}${name}=${ref}`) : url;

/**
 * Gives a `senda_ref` to each card that has a link, or that a link to the cart may hold. It is encrypted, since it ends
 * up in the shop's logs and those of its trackers.
 */
export function withRefs(
  secret: string,
  { tenant, id }: Pick<SessionHead, "tenant" | "id">,
  turn: UnsignedTurn,
  hasCart: boolean,
): UnsignedTurn {
  const cards = cardsOf(turn);
  const isLinked = ({ url }: Card) => hasCart || url;
  if (!cards.some(isLinked)) return turn;
  const linked = (card: Card): Card => {
    if (!isLinked(card)) return card;
    const ref = seal(secret, purposeOf(tenant), `${turn.turn}/${cards.indexOf(card)}/${id}`);
    return { ...card, ref, url: card.url && withRef(card.url, ref) };
  };
  const messages = turn.messages.map((each) =>
    each.products ? { ...each, products: each.products.map(linked) } : each,
  );
  return { ...turn, messages };
}

/** Undefined for a ref that this tenant's servers did not make. */
export function openRef(secret: string, tenant: string, ref: string) {
  const opened = unseal(secret, purposeOf(tenant), ref);
  if (opened === undefined) return undefined;
  const [turn, card, id = ""] = opened.split("/");
  return { id, turn: Number(turn), card: Number(card) };
}
