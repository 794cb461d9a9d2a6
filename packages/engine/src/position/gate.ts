import type { Facts } from "#protocol";
import { factOf } from "../facts/facts.ts";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, SafetyRule } from "../flow/flow.ts";
import type { Context, Product, Version } from "../flow/knowledge.ts";
import { misfit } from "../flow/misfit.ts";
import { repriced } from "../flow/price.ts";
import { admits, rulesFor } from "../flow/safety.ts";

/** The one way to a product, for a card or an FAQ answer. Undefined means withheld. */
export const gate = (context: Context, facts: Facts, id: string) =>
  isSafe(context, facts, id) ? onOffer(context, id) : undefined;

/** The half of the gate that no fact bears on. It gives the product with today's warnings, stock and price. */
export function onOffer(context: Context, id: string): Product | undefined {
  const { shelf, literalProducts } = context;
  const judges = judgesOf(context, id);
  const listed = judges.map(({ knowledge }) => {
    const product = knowledge.products.get(id);
    return (literalProducts && product?.literal) || product;
  });
  const [pinned, current = pinned] = listed;
  const stock = shelf?.items.get(id);
  if (!pinned || !current || stock?.withdrawn || !listed.every((product) => product?.active)) return undefined;
  if (!judges.every(({ flow }) => admits(flow, id))) return undefined;
  if (current === pinned && !stock) return pinned;

  const columns = new Map(pinned.columns);
  columns.delete("price");
  for (const column of ["warnings", "price"]) {
    const text = current.columns.get(column);
    if (text) columns.set(column, text);
  }
  const { inStock, amount, currency } = current;
  const now = { ...pinned, columns, currency, amount, inStock: stock?.in_stock ?? inStock };
  return stock?.amount === undefined ? now : repriced(now, stock.amount);
}

/** The half of the gate that reads the facts. It is the same for all products under the same rules. */
export function isSafe(context: Context, facts: Facts, id: string): boolean {
  return [...new Set(judgesOf(context, id))].every(({ flow }) =>
    rulesFor(flow, id).every((rule) => evaluable(rule, flow, context.version.flow, facts) && holds(rule.onlyIf, facts)),
  );
}

/**
 * The versions that must all allow a product: the conversation's own, then the one that gives today's price, then any
 * other. A product that a trial adds is the trial's alone to judge.
 */
function judgesOf({ version, live, trial }: Context, id: string): Version[] {
  if (version.id === trial?.id) return live.knowledge.products.has(id) ? [version, version, live] : [version];
  return [version, live.id === version.id ? version : live, ...(trial ? [trial] : [])];
}

/** A newer rule may read a field that this conversation never had, or had with another meaning. */
function evaluable(rule: SafetyRule, owner: Flow, pinned: Flow, facts: Facts): boolean {
  return fieldsOf(rule.onlyIf).every((name) => {
    const field = owner.fields.get(name);
    const fact = factOf(facts, name);
    return (
      field !== undefined &&
      field.type === pinned.fields.get(name)?.type &&
      (fact === undefined || !misfit(field, fact))
    );
  });
}
