import type { Facts } from "#protocol";
import { factOf } from "../facts/facts.ts";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, SafetyRule } from "../flow/flow.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { misfit } from "../flow/misfit.ts";

/** The one way to a product, for a card or an FAQ answer. Undefined means withheld. */
export function gate({ version, live }: Context, facts: Facts, id: string): Product | undefined {
  const pinned = version.knowledge.products.get(id);
  const current = live.knowledge.products.get(id);
  if (!pinned?.active || !current?.active) return undefined;

  const allows = (flow: Flow) =>
    flow.safety.every(
      (rule) =>
        !rule.products.includes(id) || (evaluable(rule, flow, version.flow, facts) && holds(rule.onlyIf, facts)),
    );
  if (!allows(version.flow)) return undefined;
  if (live.id === version.id) return pinned;
  if (!allows(live.flow)) return undefined;

  const warnings = current.columns.get("warnings");
  return warnings ? { ...pinned, columns: new Map(pinned.columns).set("warnings", warnings) } : pinned;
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
