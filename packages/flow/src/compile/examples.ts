import { type Example, MESSAGE_LENGTH } from "#engine";
import { Report } from "../findings/report.ts";
import { EXAMPLES_FILE, pathOf, type Sources } from "../sources.ts";
import { entriesOf, type Item, isBlank, itemsOf, keyPlace } from "../syntax/item.ts";
import { parseSource } from "../syntax/parse-source.ts";
import type { Scope } from "./scope.ts";
import { readScalar } from "./values.ts";

/** Examples only help a model to read, so one that no longer fits the flow is left out with a warning. */
export function compileExamples(scope: Scope, sources: Sources, tenant: string): Example[] {
  const source = sources[EXAMPLES_FILE];
  if (source === undefined) return [];
  const report = new Report("ignored-example");
  const root = parseSource(pathOf(EXAMPLES_FILE, tenant), source, report);
  const examples = blockOf(root, "ignored-example/not-fields", report).flatMap(([name, values]) =>
    examplesOf(scope, name, values, report),
  );
  scope.report.findings.push(...report.findings);
  return examples;
}

function examplesOf(scope: Scope, name: string, values: Item, report: Report): Example[] {
  const field = scope.fields.get(name);
  if (!field || field.type === "text" || field.type === "photo") {
    if (field) report.add("ignored-example/text-field", keyPlace(values), { name });
    else report.add("unknown-field/name", keyPlace(values), { name }, report.suggest(name, scope.fieldNames));
    return [];
  }
  return blockOf(values, "ignored-example/not-values", report).flatMap(([key, messages]) => {
    const value = readScalar(field, { text: key, at: keyPlace(messages) }, report);
    return (messages.map ? [messages] : itemsOf(messages)).flatMap((message) => {
      const text = message.text?.trim() ?? "";
      if (message.text === undefined) {
        report.add("ignored-example/not-a-text", message.at);
      } else if (text.length > MESSAGE_LENGTH) {
        report.add("ignored-example/too-long", message.at, { limit: MESSAGE_LENGTH });
      } else if (value !== undefined && !isBlank(message) && text !== "") return [{ field: name, value, text }];
      return [];
    });
  });
}

function blockOf(
  item: Item | undefined,
  otherwise: `ignored-example/not-${"fields" | "values"}`,
  report: Report,
): [string, Item][] {
  if (item && !item.map && !isBlank(item)) report.add(otherwise, item.at);
  return entriesOf(item);
}
