import { words } from "#findings";
import { decodeTable } from "../files/decode-table.ts";
import { Reporter } from "../findings/report.ts";
import { LIMITS } from "../limits.ts";
import { normalize, normalizePasted } from "../sources.ts";
import { refuseErrors, TableError } from "./table.ts";

/** An uploaded CSV file or workbook as text. Throws `TableError`. */
export function decodeUpload(bytes: Buffer) {
  if (bytes.length > LIMITS.fileBytes) throw new TableError(words("syntax/too-large"));
  const report = new Reporter();
  const text = decodeTable("import.csv", bytes, LIMITS.fileBytes, report) ?? "";
  refuseErrors(report);
  return { text: normalizePasted(normalize(text)), findings: report.findings };
}
