import { fieldsIn } from "./condition.ts";
import type { Flow, FlowNode } from "./flow.ts";
import type { Version } from "./knowledge.ts";
import { isHandoff, isQuestion, isTask, productsAt } from "./steps.ts";
import { headingOf, localize, type Text } from "./text.ts";

const MAX_NAMED = 3;

type Named = Pick<Version, "flow" | "knowledge">;

/** What staff call each step and each reason for a hand-off, in place of their ids. */
export function labelsOf(version: Named, language: string) {
  const labelled = [...version.flow.nodes.values()].map((node) => {
    const texts = textsOf(version, node).map((text) => localize(text, language));
    const listed = texts.slice(0, MAX_NAMED).join(", ") + (texts.length > MAX_NAMED ? "…" : "");
    return { node, label: listed || (isHandoff(node) ? node.reason : node.id).replaceAll("_", " ") };
  });
  return {
    nodes: Object.fromEntries(labelled.map(({ node, label }) => [node.id, label])),
    reasons: Object.fromEntries(labelled.flatMap(({ node, label }) => (isHandoff(node) ? [[node.reason, label]] : []))),
  };
}

function textsOf({ flow, knowledge }: Named, node: FlowNode): Text[] {
  if (isHandoff(node) && node.label) return [node.label];
  if ((node.kind === "say" || node.kind === "wait") && node.text) return [headingOf(node.text)];
  const products = productsAt(node).slice(0, MAX_NAMED + 1);
  return [
    ...products.map((id) => knowledge.products.get(id)?.name),
    ...[...new Set(fieldsAt(flow, node))].map((name) => flow.fields.get(name)?.label),
  ].filter((text) => text !== undefined);
}

/** The fields that a step is about. An ending that a guard leads to is about the guard's. */
function fieldsAt(flow: Flow, node: FlowNode): readonly string[] {
  if (isQuestion(node)) return [node.field];
  if (node.kind === "identify") return [node.identifies];
  if (isTask(node)) return node.fills;
  if (node.kind === "branch") return node.edges.flatMap(({ when }) => (when ? fieldsIn(when) : []));
  const guards = isHandoff(node) ? flow.guards.filter(({ to }) => to === node.id) : [];
  return guards.flatMap(({ when }) => fieldsIn(when));
}
