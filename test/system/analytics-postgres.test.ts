import { afterAll, beforeAll } from "vitest";
import { postgresIndex } from "#store";
import { adviceAnalyticsContract } from "../support/advice-analytics-contract.ts";
import { analyticsContract } from "../support/analytics-contract.ts";
import { type PostgresServer, startPostgres } from "../support/real-servers.ts";
import { standingContract } from "../support/standing-contract.ts";

let postgres: PostgresServer;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

async function open() {
  await postgres.wipe();
  return postgresIndex(postgres.url);
}

analyticsContract(open);
adviceAnalyticsContract(open);
standingContract(open);
