import { isUtf8 } from "node:buffer";

/** The text of a JSON file. Its first character is ASCII, so a zero byte beside it shows UTF-16 that has no mark. */
export function decodeSaved(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe" || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (mark === "feff" || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const lines = bytes.toString("latin1").split(/\r\n?|\n/);
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  throw new Error(`line ${line} is not UTF-8 or UTF-16 text. Save the file as UTF-8`);
}
