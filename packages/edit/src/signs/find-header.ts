import { type CsvHeader, DELIMITERS } from "../csv-dialect.ts";

const [TITLE_ROWS, COLUMNS, HEADING_LENGTH] = [50, 1_000, 1_000];

/** Of the first rows, the one that names most fields, and among those the one with most cells. Those above are a title. */
export function findSignsHeader(text: string, fieldOf: (heading: string) => string | undefined): CsvHeader {
  let [header, most, rows] = [{ start: 0, delimiter: "," }, 0, 0];
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    if (++rows > TITLE_ROWS) break;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter, COLUMNS).map((cell) => cell.replaceAll('"', ""));
      const known = new Set(cells.flatMap((cell) => (cell.length <= HEADING_LENGTH && fieldOf(cell)) || [])).size;
      // A bar also stands between the values of one cell. The corner cell may be empty.
      const width = delimiter === "|" ? 0 : cells.slice(1).filter((cell) => cell.trim()).length;
      if (known * COLUMNS + width > most) [header, most] = [{ start: index, delimiter }, known * COLUMNS + width];
    }
  }
  return header;
}
