import type { Fix } from "#edit";
import { type Cause, isKnownCode, type Language, renderCause, type Words } from "#findings";
import type { DraftFinding } from "#protocol";
import { languageName } from "../../kit/language-name.ts";
import type { FlowWords } from "./flow-words.ts";

const NAME_STEPS = ["node", "id", "from", "to"];
const NAME_LANGUAGES = ["missing", "fallback"];
/** The codes whose `name` and `other` are fields or computed values. */
const NAMES_VALUES = /^(formula\/|missing-fallback\/computed|schema\/not-comparable|part\/(doubt-negative|choice-in))/;

/** The codes whose `name` and `other` are rows of a table. */
const NAMES_ROWS = /^(alike-rows\/|schema\/row-)/;

/** These checks' and codes' hints name YAML keys, which a form does not show. */
const NO_HINT = [
  "dead-end",
  "missing-example",
  "unreachable-node",
  "unclassified-product",
  "cycle",
  "missing-fallback",
  "schema/wait-at-end",
  "schema/not-a-duration",
  "formula/no-bounds",
  "formula/negative",
  "formula/never-unsure",
];

/** What a form says in place of a message that names a line or a key, or quotes a formula by its ids. */
const IN_FORMS: Partial<Record<string, Words["code"]>> = {
  "unsafe-product/node": "part/unsafe",
  "unsafe-product/together": "part/together",
  "unproved/together": "part/maybe-together",
  "schema/never-together": "part/two-products",
  "formula/is-or-table": "part/no-formula",
  "formula/unreadable": "part/bad-formula",
  "formula/not-arithmetic": "part/bad-formula",
  "formula/comma": "part/comma-in-formula",
  "formula/not-a-number": "part/choice-in-formula",
  "formula/round": "part/rounding",
};

function labelOf(words: FlowWords, isStep: (id: string) => boolean, language: string, file: string) {
  return ({ code, params }: Words, name: string): string | undefined => {
    const value = params[name];
    if (NAME_LANGUAGES.includes(name) && code.startsWith("missing-translation"))
      return String(value).replace(/[\w-]+/g, (tag) => languageName(tag, language));
    if (name === "ids" && /^(no|unclassified)-product/.test(code) && Array.isArray(value))
      return value.map((id) => words.product(id)).join(", ");
    if (typeof value !== "string") return undefined;
    const quoted = (text: string) => (language === "es" ? `«${text}»` : `“${text}”`);
    if (name === "value" && ["part/is", "part/dead-answer"].includes(code))
      return quoted(words.value(String(params.field), value));
    if ((name === "name" || name === "other") && NAMES_ROWS.test(code)) return words.row(file, value);
    if (name === "field") return code.startsWith("part/") ? quoted(words.field(value)) : words.field(value);
    if ((name === "name" || name === "other") && NAMES_VALUES.test(code)) return words.field(value);
    if (code === "cycle/computed") return words.formulas.shown(value);
    if (name === "column" && code.startsWith("no-product")) return words.subject(value, "products");
    if (name === "product" || name === "rival" || (name === "id" && code.startsWith("unclassified")))
      return words.product(value);
    return NAME_STEPS.includes(name) && isStep(value) ? words.step(value).slice(0, 80) : undefined;
  };
}

function causeOf(finding: DraftFinding, fix: Fix | undefined): Cause {
  const { code, params } = finding;
  const { facts, doubt } = params as Partial<Record<string, Words>>;
  if (code === "dead-end/answer" && facts?.code === "part/is")
    return { code: "part/dead-answer", params: { node: params.node, ...facts.params } } as Cause;
  if (doubt?.code === "part/doubt-rule")
    return { code, params: { ...params, doubt: { ...doubt, code: "part/doubt-its-rule" } } } as Cause;
  const isOverLimit = code === "unsafe-product/node" && fix?.kind === "divert";
  return { ...finding, code: isOverLimit ? "part/over-limit" : (IN_FORMS[code] ?? code) } as Cause;
}

/** Words findings for someone who reads no YAML. With no `words`, the parts of the flow keep their ids. */
export function findingWriter(words: FlowWords | undefined, isStep: (id: string) => boolean, language: Language) {
  return (finding: DraftFinding, fix: Fix | undefined): string => {
    const { code, rule, file } = finding;
    const label = words && labelOf(words, isStep, language, file);
    const { message, hint } = isKnownCode(code) ? renderCause(causeOf(finding, fix), language, label) : finding;
    const isPlain =
      NO_HINT.includes(rule) || NO_HINT.includes(code) || fix?.kind === "person" || fix?.kind === "solved";
    return hint && !isPlain ? `${message} ${hint}` : message;
  };
}
