import { readFile, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { LIMITS } from "../limits.ts";
import { isPicture, sourcePath } from "../sources.ts";
import { type Entry, picturesIn } from "./folders.ts";

/** By name, why a file that the flow names was not read. The finding goes on the line that names it. */
export type Skipped = Map<string, "outside" | "too-large">;

/**
 * Reads those of `candidates` that a flow file names, and then the pictures that any of them does. A name is looked
 * for in the text, which spares parsing it twice; `check` tells of a file that only a comment names.
 */
export async function readAttached(
  root: string,
  tenant: string,
  flow: string,
  candidates: readonly Entry[],
  readText: (entry: Entry) => Promise<string | undefined>,
) {
  const files: (Entry & { text: string })[] = [];
  const skipped: Skipped = new Map();
  const unnamed = new Set(candidates);
  const folder = await realpath(join(root, sourcePath("", tenant))).catch(() => root);
  /** A link must not publish a file from elsewhere on the machine. */
  async function isInside({ name, path }: Entry): Promise<boolean> {
    const real = await realpath(join(root, path)).catch(() => undefined);
    if (real && !real.startsWith(folder + sep)) skipped.set(name, "outside");
    return real !== undefined && !skipped.has(name);
  }

  const texts = [flow.normalize("NFC")];
  for (const text of texts) {
    const lower = unnamed.size > 0 && /include|table/.test(text) ? text.toLowerCase() : "";
    const isNamed = ({ name }: Entry) =>
      lower.includes(name.replace(/aml$/, "")) || lower.includes(name.replace(/csv$/, "xlsx"));
    for (const entry of [...unnamed].filter(isNamed)) {
      unnamed.delete(entry);
      const read = (await isInside(entry)) ? await readText(entry) : undefined;
      if (read === undefined) continue;
      files.push({ ...entry, text: read });
      texts.push(read.normalize("NFC"));
    }
  }

  let room = LIMITS.allPictureBytes + LIMITS.pictureBytes;
  for (const entry of namedIn(texts, await picturesIn(root, tenant))) {
    const { name, path } = entry;
    if (!(await isInside(entry))) continue;
    const stats = await stat(join(root, path));
    if (stats.size > Math.min(LIMITS.pictureBytes, room)) skipped.set(name, "too-large");
    else if (stats.isFile()) {
      room -= stats.size;
      files.push({ ...entry, text: await readFile(join(root, path), "base64") });
    }
  }
  return { files, skipped, unnamed: [...unnamed] };
}

/** The pictures whose names stand in the texts, which are gone through once and not once for each. */
function namedIn(texts: readonly string[], entries: readonly Entry[]): Entry[] {
  const pictures = entries.filter(({ name }) => isPicture(name));
  const unnamed = new Set(pictures.map(({ name }) => name));
  const lengths = new Set(pictures.map(({ name }) => name.length));
  for (const text of texts)
    for (const { index } of text.matchAll(/images\//g))
      for (const length of lengths) unnamed.delete(text.slice(index, index + length));
  return pictures.filter(({ name }) => !unnamed.has(name));
}
