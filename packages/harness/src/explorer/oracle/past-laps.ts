import type { Turn } from "#protocol";
import { isSame, valueIn } from "./conditions.ts";
import type { Advice, Notes, Observation, Violation } from "./notes.ts";
import { without } from "./take-notes.ts";

/** The cards that were right for answers which a way back has since forgotten. */
export function doneIn({ messages }: Turn): Advice[] {
  let problem = 0;
  return messages.flatMap(({ code, products = [] }) => {
    if (code === "restarted") problem++;
    return products.filter(({ done }) => done).map(({ id }) => ({ product: id, problem, isCard: true }));
  });
}

/** Whether a past lap's product is ruled out by anything but a number that was measured again. */
function isUnsafeSince({ spec, after }: Observation, notes: Notes, { product, problem }: Advice): boolean {
  const then = notes.shown.find((it) => it.product === product && it.problem === problem)?.facts;
  if (!then || problem < notes.earlier.length || !spec.isSafe(after.shop, product, then)) return false;
  const isRetest = (field: string) => spec.forgettable.has(field) && spec.flow.fields.get(field)?.type === "number";
  // A choice may rightly be taken to tell this lap's problem from the last one's.
  const changed = Object.keys(notes.facts).filter((field) => !isSame(valueIn(then, field), notes.facts[field]));
  if (changed.some((field) => spec.parents.has(field) || spec.flow.fields.get(field)?.type === "enum")) return false;
  return !spec.isSafe(after.shop, product, { ...then, ...without(notes.facts, isRetest) });
}

/** Finds a past lap's advice that outlives a recall, a danger or an emergency, or that a wait withdraws or leaves on offer. */
export function wrongPastLap(seen: Observation, notes: Notes, reopened: Turn): Violation | undefined {
  const { spec, previous, before, event, after } = seen;
  for (const advice of doneIn(reopened)) {
    const { product } = advice;
    if (isUnsafeSince(seen, notes, advice)) return { kind: "unsafe_advice", product };
    if (!spec.isOnOffer(after.shop, product)) return { kind: "unavailable_advice", product };
    if (Object.values(notes.emergencies).some((state) => state !== "unclear"))
      return { kind: "advice_in_emergency", product };
  }
  const said = seen.answer?.messages ?? [];
  const endsWait = event.type === "time" || (event.type === "action" && event.action === "go_on");
  const isPlain = before.turn.state.status === "waiting" && after.changes.length === 0 && !previous.productsAreBack;
  if (!endsWait || !isPlain || !said.some(({ code }) => code === "led_back")) return undefined;
  const [withdrawn] = said.flatMap(({ code, product_ids = [] }) => (code === "withdrawn" ? product_ids : []));
  if (withdrawn !== undefined && !spec.hasGuard(after.facts) && !reopened.state.emergency)
    return { kind: "safe_advice_withheld", product: withdrawn };
  const isShownAnew = (id: string) => said.some(({ products = [] }) => products.some((card) => card.id === id));
  const isLost = (field: string) => Object.hasOwn(before.facts, field) && !Object.hasOwn(after.facts, field);
  const restsOnLost = (id: string) =>
    spec
      .figuredSteps(id)
      .some(
        (node) =>
          before.turn.state.path.includes(node.id) && spec.figuresAt(node).some(({ inputs }) => inputs.some(isLost)),
      );
  const product = reopened.state.product_ids.find((id) => restsOnLost(id) && !isShownAnew(id));
  return product === undefined ? undefined : { kind: "wrong_dose", product };
}
