import { randomUUID } from "node:crypto";
import { startFaultProxy } from "../support/fault-proxy.ts";
import { startPostgres, startS3 } from "../support/real-servers.ts";

/** SeaweedFS behind a proxy that counts requests, and PostgreSQL, with the settings of a server on them. */
export async function sharedStores() {
  const [s3, postgres] = await Promise.all([startS3(), startPostgres()]);
  const proxy = await startFaultProxy(s3);
  return {
    env: { ...s3.freshEnv(proxy.endpoint), SENDA_DATABASE_URL: postgres.url, SENDA_SECRET: randomUUID() },
    requests: proxy.requests,
    stop: () => Promise.all([proxy.stop(), s3.stop(), postgres.stop()]),
  };
}
