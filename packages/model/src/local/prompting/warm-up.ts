import { isSayable, REMINDER_ADDRESS, type Version, valuesOf } from "#engine";
import { noTokens } from "../../port.ts";
import { fixedScopeOf } from "../../scope/scope.ts";
import type { Scorer } from "../runtime/ports.ts";
import { fieldBlock } from "./field-prompt.ts";
import { priorsOf } from "./priors.ts";
import { promptOf } from "./prompts.ts";
import { faqBlock, MOST_VALUES } from "./questions.ts";

/** More prompts would evict each other from the prefix store. */
const MOST_FIELD_PROMPTS = 20;
const PROMPT_BY_TYPE = { boolean: "reply", list: "item", enum: "sequel", number: "number", text: "copy" } as const;

/** The work that the first messages of a flow would otherwise wait for, in steps that a message can come between. */
export function warmUpSteps(version: Version, scorer: Scorer): (() => Promise<unknown>)[] {
  const { flow } = version;
  const { faqs } = fixedScopeOf(version);
  const fields = [...flow.fields.values()].filter(
    (field) => isSayable(flow, field) && field.name !== REMINDER_ADDRESS.name,
  );
  const names = Object.entries(PROMPT_BY_TYPE).filter(([type]) => fields.some((field) => field.type === type));
  const own = fields
    .filter(({ type, onlyWhenAsked }) => type === "enum" || type === "list" || (type === "boolean" && !onlyWhenAsked))
    .filter((field) => valuesOf(field).length <= MOST_VALUES)
    .slice(0, MOST_FIELD_PROMPTS);
  const work = { signal: new AbortController().signal, tokens: noTokens() };
  const prompts = names.map(([, name]) => promptOf(name, {}));
  if (faqs.length > 0 && faqs.length <= MOST_VALUES)
    prompts.unshift(promptOf("field", { field: faqBlock(flow, faqs) }));
  return [
    ...own.map((field) => () => priorsOf(scorer, fieldBlock(flow, field, valuesOf(field)), valuesOf(field), work)),
    ...prompts.map((prompt) => () => scorer.prepare(prompt)),
  ];
}
