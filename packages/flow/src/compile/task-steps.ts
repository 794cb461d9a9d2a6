import { type Flow, isHandoff, isIdentify, isQuestion, isTask } from "#engine";
import { get, type Item, keyPlace } from "../syntax/item.ts";
import { type CompileStep, fieldsAndGroups, namedField, namedOperand, placeOf, type Scope } from "./scope.ts";
import { template } from "./texts.ts";

export const approve: CompileStep = (scope, step, node, base) => {
  const field = step.text ? namedField(scope, step.text, step.at) : undefined;
  if (field && field.type !== "boolean")
    scope.report.add("schema/approval-not-boolean", step.at, { field: field.name });
  const mayEdit = fieldsAndGroups(scope, get(node, "may_edit"));
  // Staff cannot correct what they do not see.
  const given = givenIn(scope, get(node, "shows"), mayEdit);
  return {
    ...base,
    kind: "approve",
    fills: field ? [field.name] : [],
    ...given,
    mayEdit,
    text: template(scope, get(node, "text")),
  };
};

export const call: CompileStep = (scope, step, node, base) => ({
  ...base,
  kind: "call",
  endpoint: get(step, "endpoint")?.text ?? "",
  ...givenIn(scope, get(step, "send")),
  fills: atLeastOne(scope, get(step, "into")),
  text: template(scope, get(node, "text")),
});

export const assess: CompileStep = (scope, step, node, base) => {
  const inputs = atLeastOne(scope, get(step, "evidence"));
  for (const name of inputs.filter((each) => (scope.fields.get(each)?.type ?? "text") !== "text")) {
    scope.report.add("schema/evidence-not-text", (get(step, "evidence") ?? step).at, { name });
  }
  return {
    ...base,
    kind: "assess",
    inputs,
    fills: atLeastOne(scope, get(step, "into")),
    text: template(scope, get(node, "text")),
  };
};

/** What a step is given. A computed value brings the fields that it rests on. */
function givenIn(scope: Scope, item: Item | undefined, more: readonly string[] = []) {
  const names = fieldsAndGroups(scope, item, namedOperand);
  const computed = names.flatMap((name) => scope.computed.get(name) ?? []);
  const inputs = [...new Set([...names.flatMap((name) => scope.computed.get(name)?.inputs ?? name), ...more])];
  return computed.length > 0 ? { inputs, computed } : { inputs };
}

function atLeastOne(scope: Scope, item: Item | undefined): string[] {
  if (item?.list?.length === 0) scope.report.add("schema/no-fields", keyPlace(item));
  return fieldsAndGroups(scope, item);
}

/** A field that a step fills is that step's alone: otherwise one approval could stand in for another. */
export function checkFillers(scope: Scope, flow: Flow): void {
  const filler = new Map<string, string>();
  const refuse = (
    part: Parameters<typeof placeOf>[1],
    field: string,
    fault: "twice" | "input" | "asked" | "collected",
  ) => scope.report.add(`schema/filled-${fault}`, placeOf(scope, part), { node: filler.get(field) ?? "", field });

  for (const node of [...flow.nodes.values()].filter(isTask)) {
    for (const field of node.fills) {
      if (filler.has(field)) refuse(node, field, "twice");
      else filler.set(field, node.id);
      if (flow.fields.get(field)?.type === "photo")
        scope.report.add("schema/value-of-photo", placeOf(scope, node), { field });
      if (node.inputs.includes(field)) refuse(node, field, "input");
    }
  }
  for (const node of flow.nodes.values()) {
    if (isIdentify(node) && filler.has(node.identifies)) refuse(node, node.identifies, "twice");
    const collected = isHandoff(node) ? node.collect : [];
    const asked = isQuestion(node) ? [node.field] : collected;
    for (const field of asked.filter((each) => filler.has(each))) refuse(node, field, "asked");
  }
  for (const field of flow.handoff.collect.flatMap((name) => flow.fields.get(name) ?? [])) {
    if (filler.has(field.name)) refuse(field, field.name, "collected");
  }
}
