import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";

/** What a customer of any shop may mean by a message. */
const StockKind = z.enum([
  ...["yes", "no", "none", "unsure"],
  ...["handoff", "restart", "back", "correct", "forget", "explain", "smalltalk", "off_topic", "question"],
  // One more problem, and a correction that gives the new value.
  ...["also", "instead"],
  // Words that open a message and are no part of what it says.
  "lead_in",
] as const);
export type StockKind = z.infer<typeof StockKind>;

const LANGUAGES = ["es", "en", "pt"];

let all: readonly { kind: StockKind; text: string }[] | undefined;

/** Read on first use, since most commands read no message. */
export function stockExamples() {
  all ??= LANGUAGES.flatMap((language) => {
    const file = parse(readFileSync(new URL(`../stock/${language}.yaml`, import.meta.url), "utf8"));
    const lists = z.record(StockKind, z.array(z.string())).parse(file);
    return StockKind.options.flatMap((kind) => lists[kind].map((text) => ({ kind, text })));
  });
  return all;
}
