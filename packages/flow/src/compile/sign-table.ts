import { posix } from "node:path";
import { findSignsHeader, headingFinderOf, tableNameOf } from "#edit";
import { type ChoiceField, MONTH, type Sign, type SignTable } from "#engine";
import { topOf } from "../findings/finding.ts";
import { LIMITS } from "../limits.ts";
import { isSignTable, sourcePath } from "../sources.ts";
import { get, type Item, keyPlace } from "../syntax/item.ts";
import { reportStrays } from "../syntax/parse-csv.ts";
import { parseSource } from "../syntax/parse-source.ts";
import { namedOperand, type Scope } from "./scope.ts";
import { cellReader, valueFinder } from "./sign-cells.ts";

/** The table that `named` names, with one row for each value of `field`. */
export function compileSignTable(scope: Scope, field: ChoiceField, named: Item): SignTable | undefined {
  const { report, sources, languages } = scope;
  const written = named.text ?? "";
  const file = tableNameOf(posix.normalize(written.replaceAll("\\", "/")));
  if (!isSignTable(file) || scope.skipped?.has(file))
    return report.add("unknown-file/not-a-table", named.at, { name: written });
  if (!Object.hasOwn(sources, file)) return report.add("unknown-file/include", named.at, { name: written });

  const path = sourcePath(file, scope.tenant);
  const fieldOf = fieldFinder(scope);
  const findHeader = (text: string) => findSignsHeader(text, fieldOf);
  const table = parseSource(path, sources[file] ?? "", report, scope.budget, { findHeader, corner: field.name });
  if (!table) return undefined;
  const { list: rows = [], columns = [] } = table;
  const [key = "", ...others] = columns.filter(Boolean);
  const [first] = rows;
  if (!first || others.length === 0) return report.add("schema/empty-table", topOf(path), { field: field.name });
  if (scope.budget.isLimited && (rows.length > LIMITS.candidates || others.length > LIMITS.signs))
    return report.add("schema/table-too-large", table.at, { rows: LIMITS.candidates, columns: LIMITS.signs });

  const placeOfColumn = (column: string) => keyPlace(get(first, column) ?? table);
  if (fieldOf(key) && fieldOf(key) !== field.name)
    return report.add("schema/first-column", placeOfColumn(key), { field: field.name, other: key });
  const candidates = readCandidates(scope, field, table, key);

  const seen = new Set([field.name]);
  const signs = others.flatMap((column): Sign | [] => {
    const at = placeOfColumn(column);
    const { field: sign, computed } = namedOperand(scope, fieldOf(column) ?? column, at) ?? {};
    if (!sign) return [];
    if (computed || sign.type === "text" || sign.type === "photo")
      return report.add("schema/not-a-sign", at, { name: sign.name }) ?? [];
    if (seen.has(sign.name)) return report.add("syntax/column-twice", at, { name: sign.name }) ?? [];
    seen.add(sign.name);
    const read = cellReader(sign, languages[0], report);
    const compiled = { field: sign, cells: rows.map((row) => read(get(row, column))) };
    scope.places.set(compiled, at);
    return compiled;
  });
  const compiled = { file, candidates, signs };
  scope.places.set(compiled, table.at);
  scope.rowPlaces.set(
    compiled,
    rows.map((row) => (get(row, key) ?? row).at),
  );
  return compiled;
}

function readCandidates({ report }: Scope, field: ChoiceField, table: Item, key: string): string[] {
  const find = valueFinder(field.values);
  const lines = new Map<string, number>();
  const candidates = (table.list ?? []).map((row) => {
    reportStrays(row, report);
    const { text = "", at } = get(row, key) ?? row;
    const value = find(text);
    const line = lines.get(value ?? "");
    if (!text) report.add("schema/row-without-name", at, { field: field.name });
    else if (value === undefined)
      report.add("unknown-value/choice", at, { text, field: field.name }, report.offer(text, [...field.values.keys()]));
    else if (line !== undefined) report.add("schema/row-twice", at, { name: value, line });
    else lines.set(value, at.line);
    return value ?? text;
  });
  const top = keyPlace(get(table.list?.[0], key) ?? table);
  for (const name of field.values.keys())
    if (!lines.has(name)) report.add("schema/row-missing", top, { name, field: field.name });
  return candidates;
}

const fieldFinder = ({ fields }: Scope) =>
  headingFinderOf(new Map([MONTH, ...fields.values()].map(({ name, label }) => [name, Object.values(label)])));
