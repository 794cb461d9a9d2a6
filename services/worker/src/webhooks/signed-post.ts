import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { secretOfEndpoint, type TenantSettings } from "#flow";
import { readBodyUpTo, senderFor, whyUnanswered } from "#outbound";
import { retryAfter } from "#protocol";
import { allSecrets } from "#store";
import type { WorkerPorts } from "../ports.ts";

interface Post {
  readonly tenant: string;
  /** The same on every attempt, so that the receiver can drop a repeat. */
  readonly id: string;
  readonly body: unknown;
  readonly at: Date;
  readonly timeoutMs: number;
  /** Without it, the reply's body is left unread. */
  readonly readsReply?: boolean;
}

interface Posted {
  readonly ok: boolean;
  /** The HTTP status, or why there was none. */
  readonly outcome: string;
  readonly status?: number;
  /** The pause that a Retry-After header asks for. */
  readonly waitMs?: number;
  /** The reply's body. Undefined when it was too long. */
  readonly text?: string;
}

const MOST_BYTES = 1024 * 1024;

/** One request to an address in the settings, signed in the manner of Standard Webhooks. It follows no redirect. */
export async function signedPost(
  endpoint: NonNullable<TenantSettings["webhook"]>,
  ports: Pick<WorkerPorts, "secretOf" | "secret" | "oldSecrets" | "proxy">,
  { tenant, id, body, at, timeoutMs, readsReply }: Post,
): Promise<Posted> {
  const { url, secretEnv } = endpoint;
  const own = secretOfEndpoint(endpoint, ports.secretOf);
  // The old secrets sign too, so that a receiver outlives a rotation.
  const keys =
    own === undefined
      ? allSecrets(ports).flatMap((secret) => keysOf(defaultSigningSecret(secret, tenant, url)))
      : keysOf(own);
  if (keys[0]?.length === 0) return { ok: false, outcome: `${secretEnv ?? "its secret"} is not set` };
  const payload = JSON.stringify(body);
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const headers = {
    "content-type": "application/json",
    "idempotency-key": id,
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": keys.map((key) => new Webhook(key, { format: "raw" }).sign(id, at, payload)).join(" "),
  };
  try {
    const send = senderFor(endpoint, ports.proxy);
    const response = await send(new URL(url), {
      method: "POST",
      headers,
      body: payload,
      signal: AbortSignal.timeout(timeoutMs),
    });
    const { ok, status } = response;
    const text = ok && readsReply ? (await readBodyUpTo(response, MOST_BYTES))?.toString() : undefined;
    if (!(ok && readsReply)) response.body?.cancel().catch(() => {});
    return { ok, outcome: `HTTP ${status}`, status, waitMs: retryAfter(response.headers, at.getTime()), text };
  } catch (error) {
    return { ok: false, outcome: whyUnanswered(error) };
  }
}

/**
 * The specification's libraries decode a secret with or without its prefix. One that may be meant either way signs
 * both ways, since a receiver takes any one of a request's signatures.
 */
function keysOf(secret: string): Buffer[] {
  if (secret.startsWith("whsec_")) return [Buffer.from(secret.slice("whsec_".length), "base64")];
  const mayBeEncoded = isStandardSecret(secret) && !/^[\da-f]+$/i.test(secret);
  return [Buffer.from(secret), ...(mayBeEncoded ? [Buffer.from(secret, "base64")] : [])];
}

/** 24 to 64 bytes, in base64. */
export function isStandardSecret(secret: string): boolean {
  const encoded = secret.replace(/^whsec_/, "");
  const key = Buffer.from(encoded, "base64");
  return key.toString("base64") === encoded && key.length >= 24 && key.length <= 64;
}

/**
 * Signs the requests to an address that has no secret of its own. It differs for each tenant and receiver, so
 * that no receiver can pass for Senda before another, and it tells nothing of `secret`.
 */
export function defaultSigningSecret(secret: string, tenant: string, url: string): string {
  const purpose = JSON.stringify(["webhook", tenant, new URL(url).origin]);
  return `whsec_${createHmac("sha256", secret).update(purpose).digest("base64")}`;
}
