import type { Version } from "#engine";
import { standingOffer } from "../../offer.ts";
import type { Prompt } from "../runtime/ports.ts";
import { choiceValues } from "./choice-prompt.ts";
import { subjectOf, wordsFor } from "./flow-texts.ts";
import { type PromptName, promptOf } from "./prompts.ts";
import { MOST_VALUES } from "./read-enum.ts";
import type { Readers } from "./scene.ts";

/** More would push each other out of the store of prefixes. */
const MOST_CHOICE_PROMPTS = 8;

/** The work that the first messages of a flow would otherwise wait for, in steps that a message can come between. */
export function warmUp(version: Version, { scorer, meanings }: Readers): (() => Promise<unknown>)[] {
  const { flow } = version;
  const { fields: standing, faqs } = standingOffer(version);
  const fields = [...flow.fields.values()];
  const has = (type: string) => fields.some((field) => field.type === type);
  const names: PromptName[] = [
    ...(has("boolean") ? (["reply", "mention"] as const) : []),
    ...(has("list") ? (["item"] as const) : []),
    "asks",
    "sequel",
    ...(has("number") ? (["number"] as const) : []),
    ...(has("text") ? (["copy"] as const) : []),
  ];
  const choices = fields.flatMap((field): Prompt[] =>
    field.type === "enum" && field.values.size <= MOST_VALUES
      ? [promptOf("choice", choiceValues(flow, field, [...field.values.keys()]))]
      : [],
  );
  const texts = [
    ...standing.flatMap((field) =>
      "values" in field
        ? [...field.values.keys()].flatMap((value) => wordsFor(flow, field, value))
        : subjectOf(flow, field),
    ),
    ...faqs.flatMap(({ question, examples }) => [...Object.values(question), ...examples]),
  ];
  const prompts = [...choices.slice(0, MOST_CHOICE_PROMPTS), ...names.map((name) => promptOf(name, {}))];
  return [
    ...texts.map((text) => () => meanings.ofKnown(text)),
    ...prompts.map((prompt) => () => scorer.prepare(prompt)),
  ];
}
