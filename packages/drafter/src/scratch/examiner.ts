import { join } from "node:path";
import { readSources } from "#flow";
import { examine } from "./examine.ts";

// The process that `examineInScratch` starts in the scratch folder.
const [tenant = ""] = process.argv.slice(2);
const read = async (side: string) => (await readSources(join(process.cwd(), side), tenant)).sources;

process.send?.("begun");
process.send?.(await examine(tenant, await read("before"), await read("after")));
