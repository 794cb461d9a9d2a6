import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { isSourceName } from "#harness";
import { pathOf } from "../files/disk-target.ts";
import { confined } from "./confined.ts";
import type { Examine } from "./examine.ts";
import { inScratch } from "./in-scratch.ts";

const LIMIT_MS = 30_000;

export const examineInScratch: Examine = (tenant, before, after) =>
  inScratch(async (folder) => {
    for (const [side, sources] of Object.entries({ before, after })) {
      for (const [name, text] of Object.entries(sources)) {
        if (!isSourceName(name)) throw new Error(`A tenant cannot hold a file called ${name}.`);
        const file = join(folder, side, pathOf(tenant, name));
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, text);
      }
    }
    return confined(new URL(`./examiner${extname(import.meta.url)}`, import.meta.url), [tenant], folder, LIMIT_MS);
  });
