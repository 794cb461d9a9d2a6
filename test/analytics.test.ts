import { join } from "node:path";
import { sqliteIndex } from "#store";
import { analyticsContract } from "./support/analytics-contract.ts";
import { scratchFolder } from "./support/serve.ts";

analyticsContract(() => sqliteIndex(join(scratchFolder(), "index.db")));
