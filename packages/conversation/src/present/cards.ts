import { isDeepStrictEqual } from "node:util";
import {
  type Context,
  cardOf,
  currentProduct,
  type Flow,
  factOf,
  isOfPastLap,
  type RecommendNode,
  type Wording,
  walk,
} from "#engine";
import type { Card, Facts, Message, StoredTurn } from "#protocol";
import { cardsOf, withRef } from "../sales/refs.ts";

export const standingCards = ({ products = [] }: Message) => products.filter(({ withdrawn }) => !withdrawn);

export function stepOf(flow: Flow, { node = "" }: Pick<Message, "node">) {
  const step = flow.nodes.get(node);
  return step?.kind === "recommend" ? step : undefined;
}

/** The `recommend` steps on the path. One of a past lap counts only while a card of it stands among `messages`. */
export function stepsOnPath(context: Context, facts: Facts, messages: readonly Message[]): RecommendNode[] {
  const { flow } = context.version;
  const position = walk(flow, facts);
  const isOffered = (id: string) => messages.some((it) => it.node === id && standingCards(it).length > 0);
  return position.path.flatMap((node, at) => {
    const step = stepOf(flow, { node });
    return step && (isOffered(node) || !isOfPastLap(context, position, at)) ? step : [];
  });
}

/** Whether the versions, and what the shelf says of the turn's products, are still those that it was taken with. */
export function hasTodaysPacks({ version, live, trial, shelf }: Context, turn: StoredTurn): boolean {
  if ((turn.live_version ?? version.id) !== live.id || turn.trial_version !== trial?.id) return false;
  return cardsOf(turn).every(({ id }) => isDeepStrictEqual(factOf(turn.shelf?.items ?? {}, id), shelf?.items.get(id)));
}

/** A marked message, whose standing cards have the packs that are in stock today, at today's prices. `facts` are its turn's. */
export function withTodaysPacks(context: Context, wording: Wording, facts: Facts, message: Message): Message {
  const step = stepOf(wording.flow, message);
  if (!step || standingCards(message).length === 0) return message;
  const { values } = walk(wording.flow, facts);
  const products = message.products?.map((told): Card => {
    const product = !told.withdrawn && currentProduct(context, told.id);
    if (!product) return told;
    const today = cardOf(wording, context.shop, step, values, product);
    // A loop may have forgotten the need in the very turn that gave it. A product of one size needs as many as it did.
    const quantity = today.quantity ?? (told.packs || today.variant ? undefined : told.quantity);
    return { ...today, quantity, ref: told.ref, url: today.url && withRef(today.url, told.ref) };
  });
  return { ...message, products };
}
