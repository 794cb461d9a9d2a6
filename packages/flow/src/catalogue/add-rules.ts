import { isMap, isSeq, parseDocument, stringify } from "yaml";
import { normalize } from "../sources.ts";
import { TableError } from "../tables/table.ts";

/** Every value as it was typed. */
export const AS_TYPED = { schema: "failsafe", merge: true } as const;

/** The flow with more safety rules after its own. No line that it had is touched. */
export function addSafetyRules(source: string, rules: readonly object[]): string {
  const text = normalize(source).replace(/\n*$/, "\n");
  const lines = rules.map((rule) =>
    stringify(rule, { ...AS_TYPED, collectionStyle: "flow", lineWidth: 0, defaultStringType: "PLAIN" }).trim(),
  );
  const document = parseDocument(text, AS_TYPED);
  const list = document.get("safety", true);
  if (lines.length === 0) return source;
  if (!isMap(document.contents) || document.contents.flow || (list && !isSeq(list)))
    throw new TableError("The safety rules cannot be added from here. Add them in flows.yaml.");
  if (!isSeq(list) || !list.range) return `${text}\nsafety:\n${lines.map((line) => `  - ${line}\n`).join("")}`;

  const [start, end] = list.range;
  if (list.flow)
    return `${text.slice(0, start + 1)}${lines.join(", ")}${list.items.length > 0 ? ", " : ""}${text.slice(start + 1)}`;
  const indent = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const after = text.indexOf("\n", end - 1) + 1;
  return text.slice(0, after) + lines.map((line) => `${indent}- ${line}\n`).join("") + text.slice(after);
}
