import type { FlowNode } from "#engine";
import { words } from "../findings/words.ts";
import { entriesOf, type Item, keyPlace } from "../syntax/item.ts";
import { compileEdges } from "./edges.ts";
import type { Scope } from "./scope.ts";
import { STEPS } from "./steps.ts";

const SIDE_KEYS = new Set([...STEPS.values()].flatMap(({ keys }) => keys));

export function compileNodes(scope: Scope, items: Item | undefined): Map<string, FlowNode> {
  const nodes = new Map<string, FlowNode>();
  for (const [id, item] of entriesOf(items)) {
    const node = compileNode(scope, id, item);
    if (!node) continue;
    nodes.set(id, node);
    scope.places.set(node, keyPlace(item));
  }
  return nodes;
}

function compileNode(scope: Scope, id: string, item: Item): FlowNode | undefined {
  const { report } = scope;
  const entries = entriesOf(item);
  const edges = compileEdges(scope, item);
  const [first, second] = entries.filter(([key]) => STEPS.has(key));
  const step = first && STEPS.get(first[0]);
  if (!first || !step) {
    // An unknown key is likely the step, misspelt, and the schema has reported it.
    if (!item.map || entries.some(([key]) => !SIDE_KEYS.has(key))) return undefined;
    return report.add("schema/no-step", keyPlace(item), { id, kinds: [...STEPS.keys()] });
  }

  const [kind, value] = first;
  if (second) {
    report.add("schema/two-steps", keyPlace(second[1]), { id, kind, other: second[0] });
  }
  for (const [key, stray] of second ? [] : entries) {
    if (!SIDE_KEYS.has(key) || step.keys.includes(key)) continue;
    const hint = key === "edges" || key === "next" ? words("part/always-an-ending") : undefined;
    report.add("schema/key-of-other-step", keyPlace(stray), { kind, key }, hint);
  }
  return step.compile(scope, value, item, { id, edges });
}
