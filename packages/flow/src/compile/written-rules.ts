import type { Condition, Text } from "#engine";
import { Budget } from "../budget.ts";
import type { Sources } from "../sources.ts";
import { get } from "../syntax/item.ts";
import { compilePartial, resultOf } from "./compile.ts";
import { compileCondition } from "./conditions.ts";
import { productList } from "./scope.ts";
import { readText } from "./texts.ts";
import { compileWhere } from "./where.ts";

export interface WrittenRule {
  readonly kind: "only_if" | "never_together" | "safe";
  /** Those that it names, and those that `where` matches. */
  readonly products: readonly string[];
  readonly where?: Condition;
  readonly onlyIf?: Condition;
  readonly because?: Text;
}

/** `compile`, with each safety rule of flows.yaml in its place. A compiled flow has merged those that say `safe`. */
export function compileWithRules(sources: Sources, tenant: string) {
  const { partial, scope } = compilePartial(sources, tenant, new Budget({ isLimited: false }));
  const result = resultOf(partial, scope.report.findings);
  const items = (result.version && get(scope.files?.get("flows.yaml"), "safety")?.list) ?? [];
  const rules = items.map((item): WrittenRule => {
    const [apart, described, onlyIf] = ["never_together", "where", "only_if"].map((key) => get(item, key));
    const { where, matching = [] } = (described && compileWhere(scope, described)) ?? {};
    const named = productList(scope, apart ?? get(item, "products"));
    return {
      kind: apart ? "never_together" : onlyIf ? "only_if" : "safe",
      products: [...new Set([...named, ...matching.map(({ id }) => id)])],
      where,
      onlyIf: onlyIf && compileCondition(scope, onlyIf),
      because: readText(get(item, "because"), scope.languages),
    };
  });
  return { ...result, rules };
}
