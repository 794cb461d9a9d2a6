import { factOf, labelsOf, localize, remindersSet } from "#engine";
import type { SessionDetail } from "#protocol";
import type { OpenedSession } from "./open-session.ts";

/** What a session waits for, or will ask about later. */
export function followUpsOf(
  { session, context }: OpenedSession,
  language: string,
  now: Date,
): SessionDetail["follow_ups"] {
  const { snapshot } = session.head;
  if (!snapshot.follow_ups) return [];
  const reminded = remindersSet({ ...context, timing: session.last.timing }, snapshot);
  const { nodes } = labelsOf(context.version, language);
  const nameOf = (id: string) => localize(context.version.knowledge.products.get(id)?.name ?? {}, language) || id;
  return snapshot.follow_ups.map((followUp) => {
    const { kind, node, due, product_ids } = followUp;
    // A step may choose among many products, and the question is about those that it showed.
    const products = kind === "feedback" ? product_ids.map(nameOf).join(", ") : "";
    const label = products || (factOf(nodes, node) ?? node);
    return { kind, node, label, due, is_due: Date.parse(due) <= now.getTime(), reminder: reminded.includes(followUp) };
  });
}
