// What every exchange with another program needs.

import { createHash, timingSafeEqual } from "node:crypto";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** False when `secret` is unset: that door is shut. */
export function matchesSecret(given: string, secret: string | undefined): boolean {
  return secret !== undefined && timingSafeEqual(digest(given), digest(secret));
}

export function whyUnanswered(error: unknown): string {
  const { name, cause = error } = error as Error;
  const { code } = cause as { code?: unknown };
  if (name.endsWith("TimeoutError")) return "no answer in time";
  return typeof code === "string" ? code : "no connection";
}

/** Undefined as soon as it is seen to have more than `most` bytes. */
export async function bounded(
  { body }: { body: AsyncIterable<Uint8Array> | null },
  most: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
