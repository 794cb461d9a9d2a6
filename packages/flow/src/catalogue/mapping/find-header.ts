import { CsvError, parse } from "csv-parse/sync";
import { DELIMITERS } from "#edit";
import type { Mapping } from "#protocol";
import { withoutTraces } from "../../syntax/without-traces.ts";
import { figureIn } from "../figures.ts";
import { headingKey } from "../row.ts";
import { hasMeaning } from "./meanings.ts";

const MOST_TITLE_ROWS = 30;

export interface Header {
  readonly delimiter: string;
  readonly line: number;
  /** As they are written. */
  readonly headings: readonly string[];
}

/** A file's first rows. Parsed and not split, since a heading of the shop's own may hold a comma or a line break. */
function firstRows(text: string, delimiter: string): Header[] {
  const rows: Header[] = [];
  let line = 1;
  function keep(parsed: unknown) {
    const { record, raw } = parsed as { record: string[]; raw: string };
    rows.push({ delimiter, line, headings: record.map((cell) => cell.replace(/\s+/g, " ").trim()) });
    line += raw.split("\n").length - 1;
    return parsed as string[];
  }
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, raw: true };
  try {
    withoutTraces(() => parse(text.slice(0, 100_000), { ...options, to: MOST_TITLE_ROWS, on_record: keep }));
  } catch (error) {
    // The slice may end within a quote. The rows before it are whole.
    if (!(error instanceof CsvError)) throw error;
  }
  return rows;
}

/** The headings that a mapping names and a row lacks. */
export function lackedBy({ headings }: Header, { columns }: Mapping): string[] {
  const keys = new Set(headings.map(headingKey));
  return [...new Set(Object.values(columns))].filter((heading) => !keys.has(headingKey(heading)));
}

/** The first row that has all of a mapping's headings. */
export function mappedHeader(text: string, mapping: Mapping): Header | undefined {
  const rows = DELIMITERS.flatMap((delimiter) => firstRows(text, delimiter));
  const width = ({ headings }: Header) => headings.length;
  return rows
    .filter((row) => lackedBy(row, mapping).length === 0)
    .sort((a, b) => a.line - b.line || width(b) - width(a))[0];
}

/** The row that looks most like a header: of words that are headings elsewhere, with no figures, above rows as wide. */
export function likelyHeader(text: string): Header | undefined {
  const scored = DELIMITERS.flatMap((delimiter) => {
    const rows = firstRows(text, delimiter).filter(({ headings }) => headings.some(Boolean));
    return rows.flatMap((row, at) => {
      const filled = [...new Set(row.headings)].filter(Boolean);
      const below = rows.slice(at + 1);
      const alike = below.filter(({ headings }) => headings.length === row.headings.length).length;
      const known = filled.filter(hasMeaning).length;
      const figures = filled.filter((cell) => figureIn(cell) && !/\p{L}{4}/u.test(cell)).length;
      const isTable = filled.length > 1 && (known > 1 || (alike > 0 && alike >= below.length / 2));
      return isTable ? { row, score: 10 * known + filled.length - 3 * figures } : [];
    });
  });
  return scored.sort((a, b) => b.score - a.score || a.row.line - b.row.line)[0]?.row;
}
