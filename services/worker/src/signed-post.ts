import { Webhook } from "standardwebhooks";
import type { TenantSettings } from "#flow";

interface Post {
  /** The same on every attempt, so that the receiver can drop a repeat. */
  readonly id: string;
  readonly body: unknown;
  readonly at: Date;
  readonly timeoutMs: number;
}

export interface Posted {
  readonly ok: boolean;
  /** The HTTP status, or why there was none. */
  readonly outcome: string;
  readonly status?: number;
  /** Undefined when it was too long. */
  readonly text?: string | undefined;
}

const MOST_BYTES = 1024 * 1024;

/** One request to an address in tenant.yaml, signed in the manner of Standard Webhooks. It follows no redirect. */
export async function signedPost(
  { url, secretEnv }: NonNullable<TenantSettings["webhook"]>,
  secretOf: (name: string) => string | undefined,
  { id, body, at, timeoutMs }: Post,
): Promise<Posted> {
  const key = secretEnv === undefined ? undefined : keyOf(secretOf(secretEnv) ?? "");
  if (key?.length === 0) return { ok: false, outcome: `${secretEnv} is not set` };
  const payload = JSON.stringify(body);
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const headers = {
    "content-type": "application/json",
    "idempotency-key": id,
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    ...(key && { "webhook-signature": new Webhook(key, { format: "raw" }).sign(id, at, payload) }),
  };
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body: payload,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    return {
      ok: response.ok,
      outcome: `HTTP ${response.status}`,
      status: response.status,
      text: (await bounded(response, MOST_BYTES))?.toString(),
    };
  } catch (error) {
    return { ok: false, outcome: whyUnanswered(error) };
  }
}

export function whyUnanswered(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return name === "TimeoutError" ? "no answer in time" : (cause?.code ?? "no connection");
}

const keyOf = (secret: string) =>
  secret.startsWith("whsec_") ? Buffer.from(secret.slice("whsec_".length), "base64") : Buffer.from(secret);

export async function bounded({ body }: Response, most: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
