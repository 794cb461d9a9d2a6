import { diff3Merge } from "node-diff3";
import { type Clash, type Data, type Dict, dictOf, mergeData, readYaml, rewrite, textOf, toYaml } from "#edit";
import type { Conflict, Merged, Side } from "#protocol";
import { CATALOGUE_FILES, isPicture, normalize, type Sources } from "./sources.ts";
import { editTable, type RowEdit } from "./tables/edit-table.ts";
import { readTable } from "./tables/read-table.ts";
import { type Sheet, TableError } from "./tables/table.ts";

interface Request {
  readonly base: Sources;
  readonly mine: Sources;
  readonly theirs: Sources;
  readonly languages: readonly string[];
  /** For each conflict, in order. Default: mine. */
  readonly sides?: readonly Side[] | undefined;
}

type Three = readonly [base: string, mine: string, theirs: string];

/** Notes a conflict, and gives the side that is to stand. */
type Ask = (conflict: Omit<Conflict, "file">) => Side;

/** A three-way merge: of YAML by key, of a table by row and cell, and of all else by line or as a whole. */
export function mergeSources({ base, mine, theirs, languages, sides = [] }: Request): Merged {
  const conflicts: Conflict[] = [];
  const files = [...new Set([base, mine, theirs].flatMap(Object.keys))].sort().flatMap((file) => {
    const ask: Ask = (conflict) => sides[conflicts.push({ file, ...conflict }) - 1] ?? "mine";
    const text = mergeFile(file, base[file], mine[file], theirs[file], languages, ask);
    return text === undefined ? [] : [[file, text]];
  });
  return { conflicts, sources: Object.fromEntries(files) };
}

type Text = string | undefined;

function mergeFile(file: string, base: Text, mine: Text, theirs: Text, languages: readonly string[], ask: Ask): Text {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  if (mine === undefined || theirs === undefined || isPicture(file) || CATALOGUE_FILES.includes(file)) {
    const shown = (text: Text) => (CATALOGUE_FILES.includes(file) ? text?.slice(0, 2_000) : text) ?? null;
    return ask({ path: [], mine: shown(mine), theirs: shown(theirs), both: false }) === "theirs" ? theirs : mine;
  }
  const texts = [base ?? "", mine, theirs].map(normalize) as unknown as Three;
  if (file.endsWith(".jsonl")) return byLine(texts, () => "both");
  const options = { language: languages[0] ?? "en", settle: (clash: Clash) => settle(clash, ask) };
  const byKey = file.endsWith(".csv")
    ? mergeTable({ file: file as Sheet["file"], languages }, texts, options)
    : mergeYaml(texts, options);
  return byKey ?? byLine(texts, ask);
}

function settle({ path, mine, theirs }: Clash, ask: Ask): Data | undefined {
  const shown = (data: Data | undefined) => (data === undefined ? null : (textOf(data) ?? toYaml(data)));
  return ask({ path, mine: shown(mine), theirs: shown(theirs), both: false }) === "theirs" ? theirs : mine;
}

type Options = Parameters<typeof mergeData>[3];

function mergeYaml(texts: Three, options: Options): Text {
  const [base, mine, theirs] = texts.map((text) => readYaml(text)?.data);
  if (base === undefined || mine === undefined || theirs === undefined) return undefined;
  const data = mergeData(base, mine, theirs, options) ?? null;
  // A merge by line brings both sides' comments and layout. What it gets wrong is then put right.
  return (
    rewrite(
      byLine(texts, () => "mine"),
      data,
    ) ??
    rewrite(texts[1], data) ??
    toYaml(data)
  );
}

function mergeTable(sheet: Omit<Sheet, "text">, texts: Three, options: Options): Text {
  try {
    const tables = texts.map((text) => readTable({ ...sheet, text }).rows);
    const [base, mine = new Map(), theirs] = tables.map(
      (rows): Dict => new Map(rows.map((row) => [row.get("id") ?? "", row])),
    );
    if ([base, mine, theirs].some((rows, at) => rows?.size !== tables[at]?.length)) return undefined;
    const merged = dictOf(mergeData(base, mine, theirs, options));
    const places = new Map([...mine.keys()].map((id, at) => [id, at]));
    const edits = [...new Set([...mine.keys(), ...merged.keys()])].flatMap((id): RowEdit[] => {
      const [own, row] = [dictOf(mine.get(id)), dictOf(merged.get(id))];
      const columns = [...new Set([...own.keys(), ...row.keys()])].filter(
        (column) => own.get(column) !== row.get(column),
      );
      const cells = Object.fromEntries(columns.map((column) => [column, textOf(row.get(column)) ?? ""]));
      return columns.length === 0 ? [] : [{ row: places.get(id), cells: merged.has(id) ? cells : null }];
    });
    return editTable({ ...sheet, text: texts[1] }, edits).text;
  } catch (error) {
    if (error instanceof TableError) return undefined;
    throw error;
  }
}

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function byLine([base, mine, theirs]: Three, ask: Ask): string {
  const parts = diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)).map(({ ok = [], conflict }) => {
    if (!conflict) return ok.join("");
    const sides = { mine: conflict.a.join(""), theirs: conflict.b.join("") };
    const side = ask({ path: [], ...sides, both: true });
    return side === "both" ? sides.theirs.replace(/(?<=[^\n])$/, "\n") + sides.mine : sides[side];
  });
  return parts.join("");
}
