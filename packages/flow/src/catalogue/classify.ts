import { parse } from "yaml";
import { fieldsOf, type Version } from "#engine";
import { flowFilesOf } from "../compile/include.ts";
import type { Sources } from "../sources.ts";
import { editTable } from "../tables/edit-table.ts";
import { readTable } from "../tables/read-table.ts";
import { TableError } from "../tables/table.ts";
import { AS_TYPED, addSafetyRules } from "./add-rules.ts";

const COLUMN = "safety";
const SAFE = "safe";

interface Written {
  readonly where?: Record<string, unknown>;
  readonly only_if?: unknown;
  readonly because?: unknown;
}

/**
 * The files that change when these products are put under the conditions of these rules, or with none are declared safe.
 * The verdict goes into their curated rows and not into the flow, which then outlives any product that the shop drops.
 */
export function classify(
  sources: Sources,
  { flow }: Version,
  ids: readonly string[],
  rules: readonly number[],
): Sources {
  const text = sources["flows.yaml"] ?? "";
  const written: Written[] = [...flowFilesOf(sources).keys()].flatMap(
    (name) => parse(sources[name] ?? "", AS_TYPED)?.safety ?? [],
  );
  const conditional = written.filter(({ only_if }) => only_if);
  const labelOf = ({ where = {} }: Written) => (Object.keys(where).length === 1 ? where[COLUMN] : undefined);
  const added: Written[] = [];

  function label(wish: string, { only_if, because }: Written): string {
    const all = [...written, ...added];
    const twin = all.find(
      (rule) => typeof labelOf(rule) === "string" && JSON.stringify(rule.only_if) === JSON.stringify(only_if),
    );
    if (twin) return labelOf(twin) as string;
    let name = wish;
    for (let count = 2; all.some((rule) => labelOf(rule) === name); count++) name = `${wish}_${count}`;
    added.push({ where: { [COLUMN]: name }, ...(only_if ? { only_if, because } : { safe: "true" }) });
    return name;
  }

  const labels = rules.map((at) => {
    const [rule, source] = [flow.safety[at], conditional[at]];
    if (!rule || !source) throw new TableError(`There is no safety rule ${at}.`);
    return label(`if_${[...new Set(fieldsOf(rule.onlyIf))].join().replace(/[^\p{L}\p{N}]+/gu, "_")}`, source);
  });
  const cell = [...new Set(labels)].join(", ") || label(SAFE, {});

  const file = "products.yaml" in sources ? "products.yaml" : "products.csv";
  const sheet = { file, text: sources[file] ?? "", languages: flow.languages } as const;
  const rows = new Map(readTable(sheet).rows.map((row, at) => [row.get("id"), at]));
  const edits = [...new Set(ids)].map((id) => ({ row: rows.get(id), cells: { id, [COLUMN]: cell } }));
  return { [file]: editTable(sheet, edits).text, "flows.yaml": addSafetyRules(text, added) };
}
