import { compile, formatFinding, readTable, type Sources } from "#flow";
import { DraftRefused } from "./refusal.ts";

const MOST_OFFERED = 200;
const EMPTY_FLOW = "{ format: 1, name: x, start: x, nodes: { x: { say: x } } }";

export interface Offered {
  readonly id: string;
  readonly name: string;
  readonly about: string;
}

/** The shop's active products. Of very many, those that `words` name come first. */
export function catalogueOf(sources: Sources, tenant: string, words = ""): Offered[] {
  const file = (["products.yaml", "products.csv"] as const).find((name) => name in sources);
  if (!file) return [];
  const text = sources[file] ?? "";
  // A product's text may show a field, which this flow lacks.
  const { version, findings } = compile({ "flows.yaml": EMPTY_FLOW, [file]: text }, tenant);
  const error = findings.find(({ severity, rule }) => severity === "error" && rule !== "unknown-field");
  if (error) throw new DraftRefused("bad_input", `The products cannot be read.\n${formatFinding(error, text)}`);

  const cell = (row: ReadonlyMap<string, string>, column: string) =>
    [...row].find(([name]) => name === column || name.startsWith(`${column}.`))?.[1] ?? "";
  const products = readTable({ file, text, languages: ["en"] })
    .rows.map((row) => ({
      id: cell(row, "id"),
      name: cell(row, "name"),
      about: [cell(row, "summary") || cell(row, "usage"), cell(row, "warnings")].join(" ").trim().slice(0, 300),
    }))
    .filter(({ id }) => version?.knowledge.products.get(id)?.active !== false);
  if (products.length <= MOST_OFFERED) return products;
  const lower = words.toLowerCase();
  const named = new Set(products.filter(({ id, name }) => [id, name].some((it) => lower.includes(it.toLowerCase()))));
  return [...new Set([...named, ...products])].slice(0, MOST_OFFERED);
}
