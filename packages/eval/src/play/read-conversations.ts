import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { longestMessage } from "#conversation";
import { type Field, isHandoff, MONTH, readsMonth, type Version, whyInvalid } from "#engine";
import type { Value } from "#protocol";
import { labelsIn, must, Name, readRecords, unknownName } from "../read-records.ts";

export type Expected =
  { readonly product_ids: readonly string[] } | { readonly handoff: string } | { readonly node: string };

/** What one customer would type, and where that should lead. */
export type TypedConversation = ReturnType<typeof conversationOf>;

/** The hand-offs that the engine makes in any flow. */
const STOCK_REASONS = ["customer_request", "not_understood", "product_unavailable", "dead_end", "unsure"];

const Names = z.union([z.array(Name), Name.transform((name) => [name])], must("a text or a list of texts"));
const Replies = z.record(z.string(), Names, must("an object of fields and what is typed for each"));
const Expect = z.looseObject(
  { product_ids: Names.nullish(), handoff: Name.nullish(), node: Name.nullish() },
  must("an object"),
);
const Shape = z.looseObject(
  { id: Name.nullish(), language: Name.nullish(), opening: Name.nullish(), replies: Replies.nullish(), expect: Expect },
  must('an object with "replies" and "expect"'),
);
type Shape = z.infer<typeof Shape>;
const KEYS = Object.keys(Shape.shape);

export function readConversations(text: string, version: Version) {
  const { items, faults } = readRecords(text, {
    noun: "conversation",
    shape: Shape,
    faultsOf: (shape) => [...faultsOf(shape, version), ...expectFaults(shape.expect, version)],
    contentOf: ({ opening, replies }) => [opening, replies ?? {}],
    itemOf: conversationOf,
  });
  return { conversations: items, faults };
}

function* faultsOf(shape: Shape, { flow }: Version): Generator<string> {
  const { language, opening } = shape;
  const replies = Object.entries(shape.replies ?? {});
  for (const key of Object.keys(shape).filter(isNearKey)) yield* unknownName("key", key, KEYS);
  if (language) yield* unknownName("language of this flow", language, flow.languages);
  if (readsMonth(flow) && shape.month != null && whyInvalid(MONTH, shape.month as Value))
    yield '"month" must be a whole number from 1 to 12.';
  if (opening) yield* textFaults("opening", opening);
  else if (replies.length === 0) yield 'Nothing is typed. Give an "opening", or "replies".';
  for (const [name, texts] of replies) {
    yield* unknownName("field", name, flow.fields);
    if (texts.length === 0) yield `"replies.${name}" is empty.`;
    for (const text of texts) yield* textFaults(`replies.${name}`, text, flow.fields.get(name));
  }
}

/** Any other key is a label, so a misspelt "opening" would pass for one and change the figures. */
const isNearKey = (key: string) =>
  KEYS.some((own) => distance(key.trim().toLowerCase(), own) <= (own === "id" ? 0 : 2));

function* textFaults(where: string, text: string, asked?: Field): Generator<string> {
  const most = longestMessage(asked);
  if (text.trim() === "") yield `"${where}" has an empty text.`;
  if ([...text].length > most) yield `"${where}" is longer than a message may be (${most} characters).`;
}

function* expectFaults(expect: Shape["expect"], { flow, knowledge }: Version): Generator<string> {
  const { product_ids, handoff, node } = expect;
  for (const key of Object.keys(expect)) yield* unknownName('key of "expect"', key, Object.keys(Expect.shape));
  if ([product_ids, handoff, node].filter(Boolean).length !== 1) {
    yield '"expect" must have exactly one of "product_ids", "handoff" and "node".';
  }
  for (const id of product_ids ?? []) yield* unknownName("product", id, knowledge.products);
  if (node) yield* unknownName("node", node, flow.nodes);
  if (handoff) {
    const own = [...flow.nodes.values()].filter(isHandoff).map(({ reason }) => reason);
    yield* unknownName("reason for a hand-off", handoff, new Set([...own, ...STOCK_REASONS]));
  }
}

function conversationOf(shape: Shape, id: string, line: number) {
  const { handoff, node, product_ids } = shape.expect;
  const ending = node ? { node } : { product_ids: product_ids ?? [] };

  return {
    id,
    line,
    language: shape.language || undefined,
    /** It is a label too, and nothing more for a flow that does not read it. */
    month: typeof shape.month === "number" && !whyInvalid(MONTH, shape.month) ? shape.month : undefined,
    opening: shape.opening || undefined,
    /** By field, what is typed each time that it is asked. */
    replies: new Map(Object.entries(shape.replies ?? {})),
    expect: (handoff ? { handoff } : ending) as Expected,
    labels: labelsIn(shape, ["id", "opening", "replies", "expect"]),
  };
}
