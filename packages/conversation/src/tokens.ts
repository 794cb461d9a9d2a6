import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { SessionHead } from "#protocol";

type Named = Pick<SessionHead, "tenant" | "id">;

export const LINK_DAYS = 7;

const hash = (token: string) => createHash("sha256").update(token).digest("base64url");

export function newToken(): { token: string; token_hash: string } {
  const token = randomBytes(24).toString("base64url");
  return { token, token_hash: hash(token) };
}

const signed = (secret: string, { tenant, id }: Named, expires: number) =>
  `${expires}.${createHmac("sha256", secret).update(`link\n${tenant}\n${id}\n${expires}`).digest("base64url")}`;

/** Opens the conversation on any device, for some days. The token is in the fragment, which no server or proxy logs. */
export function resumeLink(origin: string, secret: string, session: Named, now: Date): string {
  const token = signed(secret, session, Math.floor(now.getTime() / 1000) + LINK_DAYS * 86_400);
  return `${origin}/chat/${encodeURIComponent(session.tenant)}#resume=${session.id}.${token}`;
}

/** Whether this is the session's own token, or that of a link which has not expired. */
export function opens(token: string, head: SessionHead, secret: string, now: Date): boolean {
  const expires = token.includes(".") ? Number.parseInt(token, 10) : 0;
  const due = expires * 1000 > now.getTime() ? hash(signed(secret, head, expires)) : head.token_hash;
  const [given, held] = [Buffer.from(hash(token)), Buffer.from(due)];
  return given.length === held.length && timingSafeEqual(given, held);
}
