import { get, keyPlace, numberOf } from "../syntax/item.ts";
import { type CompileStep, namedField } from "./scope.ts";
import { compileSignTable } from "./sign-table.ts";
import { template } from "./texts.ts";

const DEFAULT_QUESTIONS = 12;

export const identify: CompileStep = (scope, step, node, base) => {
  const field = step.text ? namedField(scope, step.text, step.at) : undefined;
  const file = get(node, "table");
  if (field && field.type !== "enum") scope.report.add("schema/identified-not-enum", step.at, { field: field.name });
  if (!file?.text) scope.report.add("schema/no-table", keyPlace(node), { id: base.id });
  const table = field?.type === "enum" && file?.text ? compileSignTable(scope, field, file) : undefined;
  return {
    ...base,
    kind: "identify",
    identifies: step.text ?? "",
    table: table ?? { file: "", candidates: [], signs: [] },
    atMost: numberOf(get(node, "at_most")) ?? DEFAULT_QUESTIONS,
    text: template(scope, get(node, "text")),
    help: template(scope, get(node, "help")),
  };
};
