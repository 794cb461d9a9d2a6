import type { Version } from "#engine";
import { standingOffer } from "../../offer.ts";
import { fieldBlock, valuesOf } from "./field-prompt.ts";
import { subjectOf, wordsFor } from "./flow-texts.ts";
import { leaningsOf } from "./leanings.ts";
import { faqBlock } from "./match-knowledge.ts";
import { type PromptName, promptOf } from "./prompts.ts";
import { MOST_VALUES } from "./read-choice.ts";
import type { Readers } from "./scene.ts";

/** More would push each other out of the store of prefixes. */
const MOST_FIELD_PROMPTS = 20;

/** The work that the first messages of a flow would otherwise wait for, in steps that a message can come between. */
export function warmUp(version: Version, { scorer, meanings }: Readers): (() => Promise<unknown>)[] {
  const { flow } = version;
  const { fields: standing, faqs } = standingOffer(version);
  const fields = [...flow.fields.values()];
  const has = (type: string) => fields.some((field) => field.type === type);
  const names: PromptName[] = [
    ...(has("boolean") ? (["reply"] as const) : []),
    ...(has("list") ? (["item"] as const) : []),
    ...(faqs.length > 0 ? (["asks"] as const) : []),
    ...(has("enum") ? (["sequel"] as const) : []),
    ...(has("number") ? (["number"] as const) : []),
    ...(has("text") ? (["copy"] as const) : []),
  ];
  const own = fields
    .filter(({ type, onlyWhenAsked }) => type === "enum" || type === "list" || (type === "boolean" && !onlyWhenAsked))
    .filter((field) => valuesOf(field).length <= MOST_VALUES)
    .slice(0, MOST_FIELD_PROMPTS);
  const unhurried = { signal: new AbortController().signal, tokens: { input: 0, output: 0 } };
  const texts = [
    ...standing.flatMap((field) => [
      ...subjectOf(flow, field),
      ...valuesOf(field).flatMap((value) => wordsFor(flow, field, value)),
    ]),
    ...faqs.flatMap(({ question, examples }) => [...Object.values(question), ...examples]),
  ];
  return [
    ...[...new Set(texts)].map((text) => () => meanings.ofKnown(text)),
    ...own.map(
      (field) => () => leaningsOf(scorer, fieldBlock(flow, field, valuesOf(field)), valuesOf(field), unhurried),
    ),
    ...(faqs.length > 0 && faqs.length <= MOST_VALUES
      ? [() => scorer.prepare(promptOf("field", { field: faqBlock(flow, faqs) }))]
      : []),
    ...names.map((name) => () => scorer.prepare(promptOf(name, {}))),
  ];
}
