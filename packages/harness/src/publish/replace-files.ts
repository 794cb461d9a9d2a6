import { randomUUID } from "node:crypto";
import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/**
 * Every new text is on disk under a hidden name before any file is touched, so that a full disk or a folder that is
 * read-only changes nothing, and no reader meets half a file.
 */
export async function replaceFiles(texts: ReadonlyMap<string, string>, obsolete: readonly string[]): Promise<void> {
  const drafts = new Map<string, string>();
  try {
    for (const [path, text] of texts) {
      // A link stays a link.
      const file = await realpath(path).catch(() => path);
      const old = await stat(file).catch(() => undefined);
      if (old && !old.isFile()) throw Object.assign(new Error(`${path} is not a file.`), { code: "EISDIR" });
      const draft = join(dirname(file), `.${basename(file)}.${randomUUID()}`);
      await mkdir(dirname(file), { recursive: true });
      drafts.set(draft, file);
      await writeFile(draft, text, { flush: true });
      if (old) await chmod(draft, old.mode);
    }
    for (const [draft, file] of drafts) await rename(draft, file);
    for (const file of obsolete) await rm(file, { force: true });
  } finally {
    for (const draft of drafts.keys()) await rm(draft, { force: true });
  }
}
