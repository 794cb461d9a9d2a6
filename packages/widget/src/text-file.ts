/** No text holds these control characters. A PDF or an RTF file may hold none, and is still not its text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const BINARY = /[\0-\x08\x0e-\x1a\x1c-\x1f]|^%PDF-|^\{\\rtf/;

/** The text of a file in UTF-8, UTF-16 or Windows-1252. Undefined for a file that is not text. */
export function decodeTextFile(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  const zerosAt = (parity: number) => bytes.filter((byte, index) => !byte && index % 2 === parity).length;
  // Without a byte order mark, UTF-16 shows in the zero half of each Latin letter.
  const little = (first === 0xff && second === 0xfe) || zerosAt(1) > bytes.length / 4;
  const big = (first === 0xfe && second === 0xff) || zerosAt(0) > bytes.length / 4;
  for (const encoding of little ? ["utf-16le"] : big ? ["utf-16be"] : ["utf-8", "windows-1252"]) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      return BINARY.test(text) ? undefined : text.replace(/\r\n?/g, "\n").trim();
    } catch {
      // Not in this encoding.
    }
  }
  return undefined;
}
