import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Flow } from "#engine";
import type { ChannelName, SessionHead } from "#protocol";
import { allSecrets, type Session } from "#store";
import type { TurnPorts } from "./commit/turns.ts";
import { addressHistory, reminderAddressHistory } from "./contact/mail-address.ts";
import type { Tenant } from "./tenants/tenant.ts";

/** A customer's request for one session, with their proof. */
export interface Claim {
  readonly tenant: Tenant;
  readonly id: string;
  /** The session's token, a mailed link's token, or the channel that vouches for the customer. */
  readonly token: string | { readonly channel: ChannelName };
}

export const LINK_DAYS = 7;
const LINK_SECONDS = LINK_DAYS * 86_400;

const hashOf = (token: string) => hash("sha256", token, "base64url");

function hasHash(token: string, expected: string) {
  const [given, held] = [Buffer.from(hashOf(token)), Buffer.from(expected)];
  return given.length === held.length && timingSafeEqual(given, held);
}

export const isSameToken = (given: string, expected: string) => hasHash(given, hashOf(expected));

export function newToken() {
  const token = randomBytes(24).toString("base64url");
  return { token, token_hash: hashOf(token) };
}

export const isOwner = ({ token }: Claim, head: SessionHead) =>
  typeof token === "string" ? hasHash(token, head.token_hash) : head.channel === token.channel;

const signed = (secret: string, { tenant, id }: SessionHead, expires: number, ...more: string[]) =>
  `${expires}.${createHmac("sha256", secret)
    .update(["link", tenant, id, expires, ...more].join("\n"))
    .digest("base64url")}`;

/**
 * Opens the conversation on any device, for some days. It is signed with the turn that gave the customer's address, and
 * so dies with that address. The token is in the fragment, which no server or proxy logs.
 */
export function resumeLink(origin: string, secret: string, flow: Flow, session: Session, now: Date): string {
  const { current } = addressHistory(flow, session.turns());
  return linkTo(origin, secret, session, now.getTime() / 1000 + LINK_SECONDS, current?.mac ?? "");
}

/** A `resumeLink` for the address that was given for reminders. */
export function reminderLink(origin: string, secret: string, session: Session, now: Date, days: number): string {
  const { current } = reminderAddressHistory(session.turns());
  return linkTo(origin, secret, session, now.getTime() / 1000 + days * 86_400, current?.mac ?? "", "reminder");
}

function linkTo(origin: string, secret: string, { head }: Session, expires: number, ...more: string[]): string {
  const token = signed(secret, head, Math.floor(expires), ...more);
  return `${origin}/chat/${encodeURIComponent(head.tenant)}#resume=${head.id}.${token}`;
}

/** Ask again whenever the session has changed: a link stops working when its address is corrected. */
export async function mayOpen(ports: TurnPorts, claim: Claim, session: Session): Promise<boolean> {
  if (isOwner(claim, session.head)) return true;
  const { token, tenant } = claim;
  if (typeof token !== "string" || !token.includes(".")) return false;
  const expires = Number.parseInt(token, 10);
  if (!(expires * 1000 > ports.now().getTime())) return false;
  const isSigned = (...more: string[]) =>
    allSecrets(ports).some((secret) => isSameToken(token, signed(secret, session.head, expires, ...more)));
  const forReminders = reminderAddressHistory(session.turns()).current;
  if (forReminders && isSigned(forReminders.mac, "reminder")) return true;
  const { flow } = await ports.compiled.version(tenant.name, session.head.flow_version);
  const { current } = addressHistory(flow, session.turns());
  if (!current) return false;
  // Mailboxes and browsers also hold links that are signed with no turn. Those work if they are newer than the address.
  const isLater = (expires - LINK_SECONDS) * 1000 > Date.parse(current.at);
  return isSigned(current.mac) || (isLater && isSigned());
}
