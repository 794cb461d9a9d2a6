import type { Turn } from "#protocol";
import type { Advice, Notes, Observation, Violation } from "./notes.ts";

/** The cards that were right for answers which a way back has since forgotten. */
export function doneIn({ messages }: Turn): Advice[] {
  let problem = 0;
  return messages.flatMap(({ code, products = [] }) => {
    if (code === "restarted") problem++;
    return products.filter(({ done }) => done).map(({ id }) => ({ product: id, problem, isCard: true }));
  });
}

/** Finds a past lap's advice that outlives a recall or an emergency, or that is withdrawn or offered after a wait. */
export function wrongPastLap(seen: Observation, notes: Notes, reopened: Turn): Violation | undefined {
  const { spec, previous, before, event, after } = seen;
  for (const { product } of doneIn(reopened)) {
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
