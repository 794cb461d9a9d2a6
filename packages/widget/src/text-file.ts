/** No text holds these control characters. A PDF or an RTF file may hold none, and is still not its text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const BINARY = /[\0-\x08\x0e-\x1a\x1c-\x1f]|^%PDF-|^\{\\rtf/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: old editors end a file with it
const DOS_END = /\x1a$/;

/** The text of a file in UTF-8, UTF-16 or Windows-1252. Undefined for a file that is not text. */
export function decodeTextFile(bytes: Uint8Array): string | undefined {
  for (const encoding of encodingsFor(bytes)) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(DOS_END, "");
      return BINARY.test(text) ? undefined : text.replace(/\r\n?/g, "\n").trim();
    } catch {
      // Not in this encoding.
    }
  }
  return undefined;
}

function encodingsFor(bytes: Uint8Array): string[] {
  const [first, second] = bytes;
  if (first === 0xfe && second === 0xff) return ["utf-16be"];
  // Without a byte order mark, UTF-16 shows in the zero half of each Latin letter.
  const zerosAt = (parity: number) => bytes.filter((byte, at) => !byte && at % 2 === parity).length > bytes.length / 4;
  if ((first === 0xff && second === 0xfe) || zerosAt(1)) return ["utf-16le"];
  return zerosAt(0) ? ["utf-16be"] : ["utf-8", "windows-1252"];
}
