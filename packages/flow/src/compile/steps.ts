import { YES_NO_EXITS } from "#edit";
import type { StepKind } from "#protocol";
import { booleanOf, get, isBlank, keyPlace } from "../syntax/item.ts";
import { identify } from "./identify.ts";
import { recommend } from "./recommend.ts";
import { type CompileStep, fieldList, fieldsAndGroups, namedField, namedOperand } from "./scope.ts";
import { approve, assess, call } from "./task-steps.ts";
import { readText, template } from "./texts.ts";
import { wait } from "./time-steps.ts";
import { yesOrNo } from "./yes-or-no.ts";

interface Step {
  /** The keys that may stand beside the step's own. */
  readonly keys: readonly string[];
  readonly compile: CompileStep;
}

const ONWARD = ["edges", "next", "example_message"];

const ask: CompileStep = (scope, step, node, base) => {
  const field = step.text ? namedField(scope, step.text, step.at) : undefined;
  if (field && !field.question && !get(node, "text")) {
    scope.report.add("schema/no-question", keyPlace(node), { id: base.id, field: field.name });
  }
  const unsure = get(node, "unsure");
  if (unsure && !isBlank(unsure) && booleanOf(unsure) === undefined)
    scope.report.add("schema/unsure-of-ask", unsure.at);
  return {
    ...base,
    kind: "ask",
    field: step.text ?? "",
    text: template(scope, get(node, "text")) ?? field?.question ?? {},
    help: template(scope, get(node, "help")),
    unsure: booleanOf(unsure) ?? true,
  };
};

const branch: CompileStep = (scope, step, node, base) => {
  if (booleanOf(step) === false) scope.report.add("schema/branch-false", step.at);
  if (!get(node, "edges") && !get(node, "next")) {
    scope.report.add("schema/branch-without-edges", keyPlace(node), { id: base.id });
  }
  return { ...base, kind: "branch" };
};

const say: CompileStep = (scope, step, node, base) => ({
  ...base,
  kind: "say",
  report: get(node, "report") && fieldsAndGroups(scope, get(node, "report"), namedOperand),
  text: template(scope, step) ?? {},
});

const handoff: CompileStep = (scope, step, node, { id }) => ({
  id,
  edges: [],
  kind: "handoff",
  reason: step.text ?? "",
  label: readText(get(node, "label"), scope.languages),
  text: template(scope, get(node, "text")),
  urgent: booleanOf(get(node, "urgent")) ?? false,
  collect: fieldList(scope, get(node, "collect")),
});

const SYNTAX: Readonly<Record<StepKind, Step>> = {
  ask: { compile: ask, keys: ["text", "help", "unsure", ...ONWARD] },
  confirm: { compile: yesOrNo("confirm"), keys: [...YES_NO_EXITS.confirm, "unsure", "help", "label"] },
  try: { compile: yesOrNo("try"), keys: [...YES_NO_EXITS.try, "unsure", "help", "label"] },
  branch: { compile: branch, keys: ONWARD },
  say: { compile: say, keys: ["report", ...ONWARD] },
  recommend: { compile: recommend, keys: ["text", "quantity", ...ONWARD] },
  handoff: { compile: handoff, keys: ["text", "label", "urgent", "collect"] },
  approve: { compile: approve, keys: ["text", "shows", "may_edit", ...ONWARD] },
  call: { compile: call, keys: ["text", ...ONWARD] },
  assess: { compile: assess, keys: ["text", ...ONWARD] },
  identify: { compile: identify, keys: ["table", "at_most", "text", "help", ...ONWARD] },
  wait: { compile: wait, keys: ["text", ...ONWARD] },
};

export const STEPS: ReadonlyMap<string, Step> = new Map(Object.entries(SYNTAX));
