import { vi } from "vitest";
import { s3Objects, verifyConditionalWrites } from "#store";
import { startS3 } from "./real-servers.ts";

/** SeaweedFS takes a first write, and then holds others for some seconds. A server that starts then would give up. */
export async function settledS3() {
  const s3 = await startS3();
  const probe = s3Objects({ url: s3.env.SENDA_STORE, variables: s3.env, timeoutMs: 60_000 });
  await vi.waitFor(() => verifyConditionalWrites(probe), 120_000).finally(() => probe.close());
  return s3;
}
