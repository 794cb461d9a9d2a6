import type { Message } from "#protocol";
import { currentProduct, hasCorrectedUsage } from "../advice/gate.ts";
import { isComplete } from "../advice/withheld-doses.ts";
import { factOf, sameValue } from "../facts.ts";
import { computedShownAt } from "../flow/computed.ts";
import { fieldsIn } from "../flow/condition.ts";
import { comparisonsIn, fitAt } from "../flow/fit.ts";
import type { FlowNode, RecommendNode } from "../flow/flow.ts";
import { compute, inputsOf } from "../flow/formula.ts";
import { isQuestion, tasksByField } from "../flow/steps.ts";
import { cardOf } from "./card.ts";
import { keyOf, type Line, type LineContext, type StepContext } from "./line.ts";

/** The cards of a `recommend`, and what is said of the products that it cannot show. */
export const recommendLines = (node: RecommendNode, lineContext: StepContext): Line[] => [
  ...recommend(lineContext, node),
  ...keptApart(lineContext, node),
  ...missing(lineContext, node),
];

function recommend(lineContext: StepContext, node: RecommendNode): Line[] {
  const { wording, here, products } = lineContext;
  if (products.length === 0) return [];
  const cards = products.map((product) => cardOf(wording, lineContext.context.shop, node, here.values, product));
  const told = cards.flatMap(({ id, warnings = "", quantity, variant, packs }) => [
    id,
    ...(packs?.map((pack) => `${pack.quantity} ${pack.variant}`) ?? (variant ? [variant] : [])),
    quantity ? `${quantity} ${warnings}` : warnings,
  ]);
  const doses = computedShownAt(wording.flow, node).map((dose) => String(compute(dose, here.values)));
  const isUsageCorrected = products.some((product) =>
    hasCorrectedUsage(lineContext.context, product, wording.language),
  );
  const correctedUsage = isUsageCorrected ? "see_instructions" : undefined;
  const standIn = isComplete(node, lineContext) ? correctedUsage : "partly_available";
  const message = () => {
    const extra = { kind: "products", node: node.id, products: cards, because: because(lineContext, node) } as const;
    if (node.text && standIn) return wording.notice(standIn, {}, extra);
    return wording.say(node.text ?? {}, here.values, extra, node.quantity?.field);
  };
  return [
    {
      cards: cards.map(({ id }) => id),
      key: keyOf(lineContext, node, node.text, ...told, ...doses),
      source: { node, text: standIn ? undefined : node.text, values: here.values },
      messages: () => [message()],
    },
  ];
}

/** The customer may buy the missing product elsewhere, so they are told of the danger. Staff read why it is missing. */
function keptApart({ wording, context, rivals }: StepContext, node: RecommendNode): Line[] {
  if (rivals.length === 0) return [];
  const products = rivals.map((id) => wording.plain(currentProduct(context, id)?.name ?? { und: id })).join(", ");
  const messages = () => [wording.notice("never_together", { products })];
  return [{ key: JSON.stringify(["never_together", node.id, ...rivals]), messages }];
}

/** Says so when a step in mid-path has nothing left. Only what is sold out is named: a name would advertise the rest. */
function missing(lineContext: StepContext, node: RecommendNode): Line[] {
  const { wording, here, products, soldOut, rivals, lap } = lineContext;
  if (products.length + rivals.length > 0 || node === here.node || lap < here.position.laps.length) return [];
  const names = soldOut.map(({ name }) => wording.plain(name)).join(", ");
  const messages = () => [
    ...(names ? [wording.notice("sold_out", { products: names })] : []),
    ...(here.handoff === "product_unavailable" && here.node.kind === "wait"
      ? []
      : [wording.notice("product_unavailable")]),
  ];
  return [{ key: JSON.stringify(["missing", node.id]), messages }];
}

/** The customer's answers that the walk used on its way to `target`. */
function because({ wording, here, facts }: LineContext, target: FlowNode): Message["because"] {
  const { guard, taken, outcomes, identified } = here.position;
  const when = guard === null ? undefined : wording.flow.guards[guard]?.when;
  const used = new Set(fieldsIn(when));
  for (const [index, { node }] of here.reached.entries()) {
    if (node === target) {
      for (const { right } of comparisonsIn(fitAt(node))) for (const name of inputsOf(right)) used.add(name);
      break;
    }
    if (isQuestion(node)) used.add(node.field);
    for (const sign of identified?.get(node.id)?.because ?? []) used.add(sign);
    for (const edge of node.edges.slice(0, (taken[index] ?? 0) + 1)) {
      for (const name of fieldsIn(edge.when)) used.add(name);
    }
  }
  return [...used].flatMap((name) => {
    const field = wording.flow.fields.get(name);
    const fact = factOf(facts, name);
    if (
      !field ||
      fact === undefined ||
      tasksByField(wording.flow).has(name) ||
      !sameValue(factOf(outcomes, name) ?? fact, fact)
    )
      return [];
    return [{ field: name, label: wording.plain(field.label), text: wording.answer(field, fact) }];
  });
}
