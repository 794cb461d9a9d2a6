export { type Mail, type Mailer, type Sent, smtpFault, smtpMailer } from "./mailer.ts";
export {
  type HttpsProxy,
  isPlainlyPrivate,
  isRefusedAsPrivate,
  type Send,
  sendAnywhere,
  senderFor,
  sendPublicOnly,
} from "./public-fetch.ts";

import { isRefusedAsPrivate } from "./public-fetch.ts";

/** Why a request to another server got no answer, in words that hold nothing of its address. */
export function whyUnanswered(error: unknown): string {
  const { name, cause = error } = error as Error;
  const { code } = cause as { code?: unknown };
  if (isRefusedAsPrivate(error)) return "a private address";
  if (name.endsWith("TimeoutError")) return "no answer in time";
  return typeof code === "string" ? code : "no connection";
}

/** A response's body, or undefined as soon as it passes `maxBytes`. */
export async function readBodyUpTo({ body }: { body: AsyncIterable<Uint8Array> | null }, maxBytes: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
