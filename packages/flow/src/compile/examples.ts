import { type Example, MESSAGE_LENGTH } from "#engine";
import { quote, Report } from "../report.ts";
import { EXAMPLES_FILE, pathOf, type Sources } from "../sources.ts";
import { entriesOf, type Item, isBlank, itemsOf, keyPlace } from "../syntax/item.ts";
import { parseSource } from "../syntax/parse-source.ts";
import type { Scope } from "./scope.ts";
import { readScalar } from "./values.ts";

/** Examples only help a model to read, so one that no longer fits the flow is left out with a warning. */
export function compileExamples(scope: Scope, sources: Sources, tenant: string): Example[] {
  const source = sources[EXAMPLES_FILE];
  if (source === undefined) return [];
  const report = new Report();
  const root = parseSource(pathOf(EXAMPLES_FILE, tenant), source, report);
  const examples = blockOf(root, "fields", report).flatMap(([name, values]) => examplesOf(scope, name, values, report));
  for (const { rule: _rule, severity: _severity, message, hint, ...at } of report.findings) {
    scope.report.add("ignored-example", at, message, hint);
  }
  return examples;
}

function examplesOf(scope: Scope, name: string, values: Item, report: Report): Example[] {
  const field = scope.fields.get(name);
  if (!field || field.type === "text") {
    const message = field
      ? `${quote(name)} is a text field, and takes no examples.`
      : `No field is called ${quote(name)}.`;
    report.add("schema", keyPlace(values), message, field ? undefined : report.suggest(name, scope.fieldNames));
    return [];
  }
  return blockOf(values, "values", report).flatMap(([key, messages]) => {
    const value = readScalar(field, { text: key, at: keyPlace(messages) }, report);
    return (messages.map ? [messages] : itemsOf(messages)).flatMap((message) => {
      const text = message.text?.trim() ?? "";
      if (message.text === undefined) {
        report.add("schema", message.at, "An example must be a text.", 'One with ": " in it needs quotes.');
      } else if (text.length > MESSAGE_LENGTH) {
        report.add("schema", message.at, `An example may have ${MESSAGE_LENGTH} characters at most.`);
      } else if (value !== undefined && !isBlank(message) && text !== "") return [{ field: name, value, text }];
      return [];
    });
  });
}

function blockOf(item: Item | undefined, keys: string, report: Report): [string, Item][] {
  if (item && !item.map && !isBlank(item)) report.add("schema", item.at, `This must be a block of ${keys}.`);
  return entriesOf(item);
}
