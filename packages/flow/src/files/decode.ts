import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { topOf } from "../finding.ts";
import type { Report } from "../report.ts";

const MARKS = { fffe0000: "utf-32le", "0000feff": "utf-32be", fffe: "utf-16le", feff: "utf-16be", efbbbf: "utf-8" };
const NOT_TEXT = {
  "504b0304": "an Excel or Word file",
  d0cf11e0: "an Excel or Word file",
  "7b5c727466": "a rich text (RTF) file",
};

/** The text of a file in any encoding that common editors and spreadsheets save. */
export function decode(file: string, bytes: Buffer, report: Report): string | undefined {
  const head = bytes.toString("hex", 0, 8);
  const byHead = (table: Record<string, string>) =>
    Object.entries(table).find(([start]) => head.startsWith(start))?.[1];
  const format = byHead(NOT_TEXT);
  if (format) return report.add("syntax", topOf(file), `This is ${format}.`, "Save it as plain text or as CSV.");

  const encoding = byHead(MARKS) ?? guess(bytes);
  const text = iconv.decode(bytes, encoding);
  // Mac Roman and DOS put accented letters where Windows-1252 has signs that never stand inside a word.
  const misread = encoding === "windows-1252" ? text.search(/\p{Ll}[‚ƒ„†‡ˆ‰‹ŒŽ˜›Ÿ¡¢£¤]\p{Ll}/u) : -1;
  if (misread < 0) return text;
  const at = { ...topOf(file), line: text.slice(0, misread).split(/\r\n?|\n/).length };
  return report.add("syntax", at, "The accents are in an old Mac or DOS encoding.", "Save the file as UTF-8.");
}

function guess(bytes: Buffer): string {
  if (bytes[1] === 0 && bytes[3] === 0) return "utf-16le";
  if (bytes[0] === 0 && bytes[2] === 0) return "utf-16be";
  if (isUtf8(bytes)) return "utf-8";
  // UTF-8 with a few stray bytes stays UTF-8, so that the parser points at them and the rest is not garbled.
  return /[\u00C0-\u00FF]/.test(bytes.toString("utf8")) ? "utf-8" : "windows-1252";
}
