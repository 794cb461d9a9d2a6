import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "senda-draft-")));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}
