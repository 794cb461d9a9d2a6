import { join } from "node:path";
import { sqliteIndex } from "#store";
import { adviceAnalyticsContract } from "./support/advice-analytics-contract.ts";
import { analyticsContract } from "./support/analytics-contract.ts";
import { scratchFolder } from "./support/serve.ts";
import { standingContract } from "./support/standing-contract.ts";

const open = () => sqliteIndex(join(scratchFolder(), "index.db"));

analyticsContract(open);
adviceAnalyticsContract(open);
standingContract(open);
