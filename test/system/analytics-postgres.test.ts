import { afterAll, beforeAll } from "vitest";
import { postgresIndex } from "#store";
import { analyticsContract } from "../support/analytics-contract.ts";
import { type PostgresServer, startPostgres } from "../support/real-servers.ts";

let postgres: PostgresServer;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

analyticsContract(async () => {
  await postgres.wipe();
  return postgresIndex(postgres.url);
});
