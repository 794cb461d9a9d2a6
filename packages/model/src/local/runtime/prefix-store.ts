import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";

const FORMAT = 1;
const BUDGET_BYTES = 2 * 2 ** 30;

/** The model's state after each prompt's fixed part, on disk: reading it is far quicker than computing it again. */
export interface PrefixStore {
  has(prefix: readonly Token[]): boolean;
  restore(sequence: LlamaContextSequence, prefix: readonly Token[]): Promise<boolean>;
  save(sequence: LlamaContextSequence): Promise<void>;
}

/** `identity` names the weights and the build that run them, since no other can use their state. */
export function prefixStore(folder: string, identity: string): PrefixStore {
  const fileOf = (tokens: readonly Token[]) =>
    join(folder, `${createHash("sha256").update(`${FORMAT} ${identity} ${tokens}`).digest("hex").slice(0, 32)}.state`);
  return {
    has: (prefix) => existsSync(fileOf(prefix)),
    async restore(sequence, prefix) {
      const file = fileOf(prefix);
      try {
        await stat(file);
        await sequence.clearHistory();
        await sequence.loadStateFromFile(file, { acceptRisk: true });
      } catch {
        return false;
      }
      await utimes(file, new Date(), new Date()).catch(() => {});
      return true;
    },
    async save(sequence) {
      const file = fileOf(sequence.contextTokens);
      const draft = `${file}.${randomUUID()}`;
      try {
        await mkdir(folder, { recursive: true });
        await sequence.saveStateToFile(draft);
        await rename(draft, file);
        await evict(folder);
      } catch {
        // A full or read-only disk only costs time.
        await rm(draft, { force: true }).catch(() => {});
      }
    },
  };
}

async function evict(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let kept = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    kept += stats.size;
    if (kept > BUDGET_BYTES) await rm(path, { force: true });
  }
}
