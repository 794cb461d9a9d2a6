import type { Context, RecommendNode } from "#engine";
import type { Card, Facts, Message } from "#protocol";
import { cartLink, mayFillCart } from "../sales/cart-link.ts";
import { standingCards, stepOf, stepsOnPath } from "./cards.ts";

/**
 * One problem's messages, with links to the cart. If the standing cards are all of the advice and leave no choice, the
 * last of their messages has one link for them all. Otherwise each card has its own. `facts` are the problem's latest.
 */
export function withCartLinks(context: Context, language: string, facts: Facts, messages: readonly Message[]) {
  const { flow } = context.version;
  const standing = messages.filter((message) => standingCards(message).length > 0);
  const cards = standing.flatMap(standingCards);
  if (
    !mayFillCart(
      context,
      cards.map(({ id }) => id),
    )
  )
    return messages;
  // One pack must not pass for a quantity that could not be worked out.
  const canBeBought = (message: Message, card: Card) => {
    const step = stepOf(flow, message);
    return step && !card.withdrawn && (!step.quantity || card.quantity);
  };

  const isWhole =
    stepsOnPath(context, facts, standing).every((step) => isMet(step, standing)) &&
    standing.every((message) => standingCards(message).every((card) => canBeBought(message, card)));
  const cart_url = isWhole ? cartLink(context, language, cards, true) : undefined;
  if (cart_url) return messages.map((message) => (message === standing.at(-1) ? { ...message, cart_url } : message));
  return messages.map((message) => {
    const linked = (card: Card) =>
      canBeBought(message, card) ? { ...card, cart_url: cartLink(context, language, [card], false) } : card;
    return message.products ? { ...message, products: message.products.map(linked) } : message;
  });
}

/** Whether all that a step names stands. A selector's several cards are alternatives, so it must have just one. */
function isMet({ id, selector, products }: RecommendNode, standing: readonly Message[]): boolean {
  const own = standing.filter(({ node }) => node === id).flatMap(standingCards);
  return selector ? own.length === 1 : products.every((product) => own.some((card) => card.id === product));
}
