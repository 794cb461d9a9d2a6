import { readFileSync } from "node:fs";
import { describeField, type Field, type Flow, factOf, misfit, UNSURE } from "#engine";
import type { Evidence, Facts, Value } from "#protocol";
import { coerce } from "./coerce.ts";
import { type Excerpt, excerptsOf } from "./excerpt.ts";
import { type GenerateResult, type Model, type ModelError, ungenerated } from "./port.ts";

const PROMPT = "assess-1";
const TOKENS_A_FIELD = 200;
const LONGEST = 600;

/** Fields in one call. */
export const ASSESS_BATCH = 10;

export interface AssessRequest {
  readonly tenant: string;
  readonly flow: Flow;
  /** The customer's texts, by field. */
  readonly documents: Readonly<Record<string, string>>;
  readonly fields: readonly Field[];
  readonly timeoutMs?: number;
}

export interface Assessment extends Pick<GenerateResult, "calls" | "tokens" | "errors"> {
  /** Every field that was asked for. One whose result is invalid is unsure, and `errors` says why. */
  readonly facts: Facts;
  readonly evidence: Readonly<Record<string, Evidence>>;
  /** False when the model gave nothing usable at all, which another try may mend. */
  readonly answered: boolean;
  readonly promptVersion: string;
}

interface Claim {
  readonly quote: string;
  readonly reason: string;
  readonly value: unknown;
}

/** One call. The documents come before the fields, so that later batches find them in the provider's cache. */
export async function assess(
  model: Model,
  { tenant, flow, documents, fields, timeoutMs }: AssessRequest,
): Promise<Assessment> {
  const { value, calls, tokens, ...result } =
    (await model.generate?.({
      tenant,
      system: readFileSync(new URL(`./prompts/${PROMPT}.md`, import.meta.url), "utf8")
        .replaceAll("\r", "")
        .trimEnd(),
      messages: [
        { role: "user", content: JSON.stringify({ documents }) },
        { role: "user", content: JSON.stringify({ fields: fields.map((field) => describeField(flow, field)) }) },
      ],
      schema: closed(
        Object.fromEntries(
          fields.map((field) => [field.name, closed({ quote: TEXT, reason: TEXT, value: valueSchema(field) })]),
        ),
      ),
      name: "assessment",
      maxTokens: TOKENS_A_FIELD * fields.length,
      timeoutMs,
    })) ?? ungenerated("model_off", "No model can assess documents.");

  const excerpts = value === null ? [] : Object.values(documents).map(excerptsOf);
  const facts: Record<string, Value> = {};
  const evidence: Record<string, Evidence> = {};
  const errors = [...result.errors];
  for (const field of fields) {
    const claim = factOf((value ?? {}) as Record<string, Claim>, field.name);
    const checked = claim && check(field, claim, excerpts);
    facts[field.name] = checked && "value" in checked ? checked.value : UNSURE;
    if (checked && "code" in checked) errors.push(checked);
    else if (checked) evidence[field.name] = { quote: checked.quote, reason: claim.reason.slice(0, LONGEST) };
  }
  return { facts, evidence, errors, calls, tokens, answered: value !== null, promptVersion: PROMPT };
}

function check(field: Field, claim: Claim, excerpts: readonly Excerpt[]): { value: Value; quote: string } | ModelError {
  const find = (words: string) => excerpts.map((excerpt) => excerpt(words)).find((found) => found !== undefined);
  const quote = find(claim.quote)?.slice(0, LONGEST);
  const said = coerce(field, claim.value);
  if (said === UNSURE) return { value: UNSURE, quote: quote ?? "" };
  if (quote === undefined)
    return { code: "quote_not_found", detail: `The quote for "${field.name}" is not in the evidence.` };
  // A text may be shown to the customer, so it too must be their own words.
  const value = field.type === "text" ? find(String(said)) : said;
  const reason = misfit(field, value);
  return reason ? { code: "bad_value", detail: `"${field.name}" ${reason}.` } : { value: value as Value, quote };
}

const TEXT = { type: "string" };

const closed = (properties: object) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** Strings throughout, since not every provider takes a union of types. */
function valueSchema(field: Field): object {
  const oneOf = (values: Iterable<string>) => ({ type: "string", enum: [...values, UNSURE] });
  if (field.type === "boolean") return oneOf(["true", "false"]);
  if (field.type === "enum") return oneOf(field.values.keys());
  return field.type === "list" ? { type: "array", items: oneOf(field.values.keys()) } : TEXT;
}
