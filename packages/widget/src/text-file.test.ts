import { expect, it } from "vitest";
import { decodeTextFile } from "./text-file.ts";

const TEXT = "Señor, ¿qué pasó?\n\tNada.";
const windows = TEXT.replace("\n", "\r\n");
const utf16 = (text) => Buffer.from(text, "utf16le");

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark and Windows line ends", Buffer.from(`\ufeff${windows}\r\n`)],
  ["UTF-16 LE", utf16(`\ufeff${windows}`)],
  ["UTF-16 BE", utf16(`\ufeff${windows}`).swap16()],
  ["UTF-16 LE with no mark", utf16(TEXT)],
  ["UTF-16 BE with no mark", utf16(TEXT).swap16()],
  ["Windows-1252", Buffer.from(windows, "latin1")],
  ["a DOS file with its end mark", Buffer.from(`${windows}\r\n\x1a`, "latin1")],
])("reads %s", (_, bytes) => expect(decodeTextFile(bytes)).toBe(TEXT));

it("believes a byte order mark over the zeros in the text", () => {
  expect(decodeTextFile(utf16("\ufeff一一一一").swap16())).toBe("一一一一");
});

it.each([
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
  ["a Word file", Buffer.from("504b03041400060008000000", "hex")],
  ["a PDF", Buffer.from("%PDF-1.7\n1 0 obj")],
  ["an RTF file", Buffer.from("{\\rtf1\\ansi hello}")],
  ["zeros", Buffer.alloc(64)],
])("refuses %s", (_, bytes) => expect(decodeTextFile(bytes)).toBeUndefined());
