import { CsvError, parse } from "csv-parse/sync";
import { DELIMITERS } from "#edit";
import { words } from "#findings";
import type { Budget } from "../budget.ts";
import { measureCsv } from "../syntax/measure-csv.ts";
import { hasOpenQuote } from "../syntax/parse-csv.ts";
import { withoutTraces } from "../syntax/without-traces.ts";
import { PRESETS } from "./presets.ts";
import { BadRow, headingKey, Row } from "./row.ts";

/** After each unclosed quote, the rest of the file is parsed again. */
const MOST_RESTARTS = 50;

export interface RowSink {
  readonly take: (row: Row) => void;
  readonly skip: (line: number, why: BadRow["why"]) => void;
}

/** The header of an export, under any title rows. */
export function exportHeader(text: string) {
  for (const [at, line] of text.slice(0, 100_000).split("\n", 20).entries()) {
    for (const delimiter of DELIMITERS) {
      const headings = line.split(delimiter).map(headingKey);
      const format = PRESETS.find(({ signs }) => signs.every((names) => names.some((name) => headings.includes(name))));
      if (format) return { format, delimiter, headings, line: at + 1 };
    }
  }
  return undefined;
}

/** A quote that is never closed swallows the rows after it, so reading goes on from the line after that row's first. */
export function csvRows(
  text: string,
  header: { delimiter: string; line: number },
  { take, skip }: RowSink,
  budget: Budget,
): void {
  measureCsv(text, header.delimiter, budget);
  const bytes = Buffer.from(text);
  const options = { delimiter: header.delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true };
  const afterLine = (from: number) => bytes.indexOf("\n", from) + 1 || bytes.length;
  let [start, line] = [0, 1];
  for (; line < header.line; line++) start = afterLine(start);
  let headings: string[] | undefined;
  const columns = new Map<string, number>();

  function rowOf(cells: string[]): Row {
    const filled = new Map<string, string>();
    for (let at = cells.length - 1; at >= 0; at--) {
      const [heading = "", cell] = [headings?.[at], cells[at]];
      if (cell && columns.get(heading) === at) filled.set(heading, cell);
    }
    return new Row(line, filled, columns, cells.length);
  }

  function read(cells: string[], lines: number, mayRestart: boolean) {
    if (!headings) {
      headings = cells.map(headingKey);
      // Of two columns with one name, the first counts.
      for (const [at, heading] of headings.entries()) if (!columns.has(heading)) columns.set(heading, at);
      return;
    }
    const repeatsHeader = cells.slice(0, 3).every((cell, at) => headingKey(cell) === headings?.[at]);
    if (repeatsHeader || cells.every((cell) => !cell.trim())) return;
    if (lines > 1 && mayRestart && (cells.length !== headings.length || cells.some(hasOpenQuote)))
      throw new BadRow(words("ignored-row/open-quote"));
    if (cells.slice(headings.length).some((cell) => cell.trim())) skip(line, words("ignored-row/extra-cells"));
    else take(rowOf(cells));
  }

  for (let restarts = 0; start < bytes.length; restarts++) {
    const [from, mayRestart] = [start, restarts < MOST_RESTARTS];
    let reached = from;
    const on_record = (cells: string[], { bytes: end }: { bytes: number }) => {
      let lines = 0;
      reached = from + end;
      for (let at = start; at < from + end; at = afterLine(at)) lines++;
      read(cells, lines, mayRestart);
      [start, line] = [from + end, line + lines];
      return null;
    };
    try {
      withoutTraces(() => parse(bytes.subarray(from), { ...options, on_record }));
      return;
    } catch (error) {
      if (!(error instanceof BadRow || error instanceof CsvError)) throw error;
      skip(line++, words("ignored-row/open-quote"));
      start = mayRestart ? afterLine(start) : bytes.length;
      // What the quote had swallowed was measured as one cell.
      measureCsv(bytes.toString("utf8", start, reached), header.delimiter, budget);
    }
  }
}
