// What the editor and the compiler must agree on, so that both find the same cells in a file.

export const DELIMITERS = [",", ";", "\t", "|"];

export interface CsvHeader {
  /** Where its line starts in the text. */
  readonly start: number;
  readonly delimiter: string;
}

/** For csv-parse. They forgive uneven rows, stray quotes and spaces after a delimiter. */
export const csvOptions = (delimiter: string) => ({
  delimiter,
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== "\t",
});
