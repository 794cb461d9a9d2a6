import type { Facts } from "#protocol";
import { factOf } from "../facts/facts.ts";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, SafetyRule } from "../flow/flow.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { misfit } from "../flow/misfit.ts";
import { repriced } from "../flow/price.ts";
import { admits, rulesFor } from "../flow/safety.ts";

/** The one way to a product, for a card or an FAQ answer. Undefined means withheld. */
export const gate = (context: Context, facts: Facts, id: string) =>
  isSafe(context, facts, id) ? onOffer(context, id) : undefined;

/** The half of the gate that no fact bears on. It gives the product with today's warnings, stock and price. */
export function onOffer({ version, live, shelf, literalProducts }: Context, id: string): Product | undefined {
  const [pinned, current] = [version, live].map(({ knowledge }) => {
    const product = knowledge.products.get(id);
    return (literalProducts && product?.literal) || product;
  });
  const stock = shelf?.items.get(id);
  if (!pinned?.active || !current?.active || stock?.withdrawn) return undefined;
  if (!admits(version.flow, id) || !admits(live.flow, id)) return undefined;
  if (live.id === version.id && !stock) return pinned;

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
export function isSafe({ version, live }: Context, facts: Facts, id: string): boolean {
  const allows = (flow: Flow) =>
    rulesFor(flow, id).every((rule) => evaluable(rule, flow, version.flow, facts) && holds(rule.onlyIf, facts));
  return allows(version.flow) && (live.id === version.id || allows(live.flow));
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
