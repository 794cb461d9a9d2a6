import { randomUUID } from "node:crypto";
import { secretOfEndpoint, type TenantSettings } from "#flow";
import type { WebhookTestResult } from "#protocol";
import type { WorkerPorts } from "../ports.ts";
import { signedPost } from "./signed-post.ts";

const TIMEOUT_MS = 10_000;

/** One event of the type "test", signed as a real one is. It is of no conversation, and is not tried again. */
export async function testWebhook(
  ports: Pick<WorkerPorts, "secretOf" | "secret" | "oldSecrets" | "proxy" | "now">,
  tenant: string,
  webhook: NonNullable<TenantSettings["webhook"]>,
): Promise<WebhookTestResult> {
  if (secretOfEndpoint(webhook, ports.secretOf) === "") return { cause: "no_secret" };
  const [id, at] = [randomUUID(), ports.now()];
  const body = { format: 1, id, type: "test", at: at.toISOString(), tenant };
  const { ok, status } = await signedPost(webhook, ports, { tenant, id, body, at, timeoutMs: TIMEOUT_MS });
  if (status === undefined) return { cause: "unreachable" };
  return ok ? { status } : { cause: status < 400 ? "redirected" : "refused", status };
}
