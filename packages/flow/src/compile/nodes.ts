import { basename } from "node:path";
import type { FlowNode } from "#engine";
import { words } from "#findings";
import { Result } from "#protocol";
import { entriesOf, get, type Item, keyPlace } from "../syntax/item.ts";
import { compileEdges } from "./edges.ts";
import { readPicture } from "./pictures.ts";
import type { Scope } from "./scope.ts";
import { STEPS } from "./steps.ts";
import { shownText } from "./texts.ts";
import { compileFeedbackAfter } from "./time-steps.ts";

const SIDE_KEYS = new Set([...STEPS.values()].flatMap(({ keys }) => keys));
const OF_ANY_STEP = ["image", "alt", "result", "feedback_after"];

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
    if (!item.map || entries.some(([key]) => !SIDE_KEYS.has(key) && !OF_ANY_STEP.includes(key))) return undefined;
    return report.add("schema/no-step", keyPlace(item), { id, kinds: [...STEPS.keys()] });
  }

  const [kind, value] = first;
  if (second) report.add("schema/two-steps", keyPlace(second[1]), { id, kind, other: second[0] });
  for (const [key, stray] of second ? [] : entries) {
    if (!SIDE_KEYS.has(key) || step.keys.includes(key)) continue;
    const isOnward = key === "edges" || key === "next";
    const hint = () => (kind === "handoff" ? words("part/always-an-ending") : report.offer(key, step.keys));
    report.add("schema/key-of-other-step", keyPlace(stray), { kind, key }, isOnward ? hint() : undefined);
  }
  const node = step.compile(scope, value, item, { id, edges });
  return { ...node, ...besideTheStep(scope, node, item), ...compileFeedbackAfter(scope, node, item) };
}

function besideTheStep(
  scope: Scope,
  { id, edges }: FlowNode,
  item: Item,
): Partial<Pick<FlowNode, "image" | "alt" | "result" | "file">> {
  const [image, alt, result] = OF_ANY_STEP.map((key) => get(item, key));
  if (result && edges.length > 0) scope.report.add("schema/result-midway", keyPlace(result), { id });
  const file = basename(keyPlace(item).file);
  return {
    ...(image && { image: readPicture(scope, image), alt: shownText(scope, alt) }),
    ...(result && { result: Result.options.find((each) => each === result.text) }),
    ...(file !== "flows.yaml" && { file }),
  };
}
