import { MONTH } from "#edit";
import { monthInWords } from "#text";
import { type Path, scan } from "./scan.ts";
import { type Schema, schemaAt } from "./schema-at.ts";
import type { Symbols } from "./symbols.ts";

export interface Vocabulary extends Symbols {
  readonly schema: Schema | undefined;
  readonly languages: readonly string[];
  readonly products: readonly string[];
  readonly faqs: readonly string[];
}

interface Suggestion {
  readonly label: string;
  readonly apply?: string;
  readonly detail?: string;
  readonly info?: string;
}

const BY_FIELD = ["when", "only_if", "outcome", "facts", "outcomes", "answers"];
const CONDITIONS = ["when", "only_if"];
const BOUNDS = ["gt", "gte", "lt", "lte"];
const GROUPS = ["any", "all"];

const DURATIONS = ["30m", "24h", "3d", "14d"];

const EXITS = ["next", "yes", "no", "worked", "failed", "then"];

const NAMES: Record<string, "nodes" | "fields" | "products" | "faqs" | "languages"> = {
  ...Object.fromEntries(["to", "start", "current_node", "path", ...EXITS].map((key) => [key, "nodes"])),
  ...Object.fromEntries(["ask", "identify", "depends_on", "collect", "by"].map((key) => [key, "fields"])),
  ...Object.fromEntries(
    ["recommend", "products", "product_ids", "product_id", "never_together"].map((key) => [key, "products"]),
  ),
  faq_id: "faqs",
  language: "languages",
};

const operandsOf = ({ fields, computed }: Symbols) => [...fields.keys(), ...computed];
const withMonth = (symbols: Symbols) => new Set([...operandsOf(symbols), MONTH]);
const values = (labels: Iterable<string>) => [...labels].map((label) => ({ label }));
const keys = (labels: Iterable<string>) => [...labels].map((label) => ({ label, apply: `${label}: ` }));

/** What may be typed after `before`, the file up to the start of the word at the cursor. */
export function suggest(before: string, vocabulary: Vocabulary): Suggestion[] {
  const { fields, languages } = vocabulary;
  if (/\{\{\s*$/.test(before.slice(-20))) return values(withMonth(vocabulary));
  if (/(^|\s)#/.test(before.slice(before.lastIndexOf("\n") + 1))) return [];
  const { path, atKey } = scan(before);
  const schema = schemaAt(vocabulary.schema, path);
  // The first two keys are skipped, since a node or a field may itself be called `answers`.
  const opening = path.findIndex((key, at) => at >= (path[0] === "-" ? 1 : 2) && BY_FIELD.includes(key));
  if (opening >= 0) return inCondition(path.slice(0, opening + 1), path.slice(opening + 1), atKey, vocabulary);

  const key = path.findLast((part) => part !== "-") ?? "";
  const isInNode = path[0] === "nodes" && path.length === 3;
  const isInComputed = path[0] === "computed" && path.length === 3;
  if (!atKey && (key === "field" || (isInComputed && key === "is"))) return values(operandsOf(vocabulary));
  if (atKey && isInComputed && key === "table") {
    const [, by = ""] = [...before.matchAll(/\bby:\s*([^\s,}]+)/g)].at(-1) ?? [];
    return keys(fields.get(by) ?? []);
  }
  if (!atKey && isInNode && key === "table") return values(vocabulary.tables);
  if (!atKey && isInNode && (key === "wait" || key === "feedback_after")) return values(DURATIONS);
  if (atKey && key === "computed" && path.at(-2) === "expect") return keys(vocabulary.computed);
  if (atKey && path.includes("where") && BOUNDS.includes(key)) return keys(["field"]);
  const kind =
    Object.hasOwn(NAMES, key) && !(schema?.properties && (atKey || !EXITS.includes(key))) ? NAMES[key] : undefined;
  if (kind) return values(kind === "nodes" || kind === "fields" ? vocabulary[kind].keys() : vocabulary[kind]);
  if (atKey) return schema?.propertyNames ? keys(languages) : propertiesOf(schema);
  return values(schema?.title === "true or false" ? ["true", "false"] : new Set(schema?.enum?.map(String)));
}

function inCondition(outer: Path, inner: Path, atKey: boolean, vocabulary: Vocabulary): Suggestion[] {
  const { fields, computed, schema } = vocabulary;
  const subjects = CONDITIONS.includes(outer.at(-1) ?? "") ? withMonth(vocabulary) : fields.keys();
  const condition = schemaAt(schema, outer);
  const [field, ...test] = inner.filter((key) => key !== "-" && !GROUPS.includes(key));
  if (field === undefined) return atKey ? [...keys(subjects), ...propertiesOf(condition)] : [];
  if (field === "count") return atKey ? keys(["group", "is", "gte"]) : [];
  if (test.at(-1) === "field") return values(operandsOf(vocabulary).filter((name) => name !== field));
  if (atKey && BOUNDS.includes(test.at(-1) ?? "")) return keys(["field"]);
  if (atKey && inner.at(-1) !== "-") return propertiesOf(schemaAt(schema, [...outer, field]));
  if (test.at(-1) === "known") return values(["true", "false"]);
  if (field === MONTH && !fields.has(field) && !computed.includes(field))
    return Array.from({ length: 12 }, (_, at) => ({
      label: String(at + 1),
      detail: monthInWords(at + 1, vocabulary.languages[0] ?? "en"),
    }));
  return computed.includes(field) ? [] : values([...(fields.get(field) ?? []), "unsure"]);
}

function propertiesOf(schema: Schema | undefined): Suggestion[] {
  const properties = Object.entries(schema?.properties ?? {});
  return properties.map(([label, { description }]) => ({ label, apply: `${label}: `, info: description }));
}
