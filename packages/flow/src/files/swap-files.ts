import { randomUUID } from "node:crypto";
import { chmod, copyFile, mkdir, realpath, rename, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Puts the contents in place, where null removes a file. If that or `verify` fails, every old byte is put back. */
export async function swapFiles(contents: ReadonlyMap<string, Buffer | null>, verify: () => Promise<void>) {
  const swaps: { file: string; fresh: string | null; backup: string | null }[] = [];
  const [hidden, madeFolders]: [string[], string[]] = [[], []];
  const undo: (() => Promise<void>)[] = [];
  const beside = (file: string) => {
    const path = join(dirname(file), `.${basename(file)}.${randomUUID()}`);
    hidden.push(path);
    return path;
  };
  const sweep = () => Promise.all(hidden.map((path) => rm(path, { force: true }).catch(() => {})));
  try {
    for (const [path, content] of contents) {
      // A link stays a link.
      const file = content ? await realpath(path).catch(() => path) : path;
      const old = await stat(file).catch(() => null);
      if (old && !old.isFile()) throw Object.assign(new Error(`${path} is not a file.`), { code: "EISDIR" });
      const first = await mkdir(dirname(file), { recursive: true });
      for (let at = dirname(file); first && at.length >= first.length; at = dirname(at)) madeFolders.push(at);
      const [fresh, backup] = [content && beside(file), old && beside(file)];
      if (backup) await copyFile(file, backup);
      if (fresh && content) await writeFile(fresh, content, { flush: true });
      if (fresh && old) await chmod(fresh, old.mode);
      swaps.push({ file, fresh, backup });
    }
    for (const { file, fresh, backup } of swaps) {
      await (fresh ? rename(fresh, file) : rm(file));
      undo.unshift(() => (backup ? rename(backup, file) : rm(file)));
    }
    await verify();
  } catch (error) {
    // Should this fail too, the hidden copies stay.
    for (const step of undo) await step();
    await sweep();
    // An empty folder under flows/ would be a broken tenant.
    for (const folder of madeFolders.sort().reverse()) await rmdir(folder).catch(() => {});
    throw error;
  }
  await sweep();
}
