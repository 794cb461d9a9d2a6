import { collectedFields, type Flow, UNSURE } from "#engine";
import type { Facts } from "#protocol";

/** What the customer gave of all that a hand-off asks for, but photos. */
export function contactOf(flow: Flow, facts: Facts): Facts {
  const isDetail = (name: string) => collectedFields(flow).has(name) && flow.fields.get(name)?.type !== "photo";
  return Object.fromEntries(Object.entries(facts).filter(([name, value]) => isDetail(name) && value !== UNSURE));
}
