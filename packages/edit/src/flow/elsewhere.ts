import { renamedSlots } from "./references.ts";

/** The files outside a project that name a field, with that field renamed: the FAQs' answers, and the labelled cases. */
export function renamedElsewhere(
  sources: Readonly<Record<string, string>>,
  from: string,
  to: string,
): Record<string, string> {
  const swap = (name: string) => (name === from ? to : name);
  const inFacts = (key: string, value: unknown) =>
    key === "asked" && typeof value === "string"
      ? swap(value)
      : key === "facts" && value && typeof value === "object"
        ? Object.fromEntries(Object.entries(value).map(([field, fact]) => [swap(field), fact]))
        : value;
  function inCase(line: string): string {
    try {
      const next = JSON.stringify(JSON.parse(line, inFacts));
      return next === JSON.stringify(JSON.parse(line)) ? line : next;
    } catch {
      // It is reported where the cases are read.
      return line;
    }
  }
  const files = Object.entries(sources).flatMap(([file, text]) =>
    file.startsWith("faq.")
      ? [[file, renamedSlots(text, swap)]]
      : file === "cases.jsonl"
        ? [[file, text.split("\n").map(inCase).join("\n")]]
        : [],
  );
  return Object.fromEntries(files);
}
