import { createHmac, hash } from "node:crypto";
import type { SessionHead, Snapshot, StoredTurn } from "#protocol";

export interface Secrets {
  /** Signs. */
  readonly secret: string;
  /** Signed before it, and still verify. */
  readonly oldSecrets?: readonly string[] | undefined;
}

export const allSecrets = ({ secret, oldSecrets = [] }: Secrets) => [secret, ...oldSecrets];

export type UnsignedTurn = Omit<StoredTurn, "mac">;

/** What the first turn is chained to, so that turns cannot be moved to another session. */
export function chainRoot({ tenant, id, flow_version, created_at, token_hash, snapshot }: SessionHead): string {
  return JSON.stringify([tenant, id, flow_version, created_at, token_hash, snapshot.language]);
}

/** The same for the same content, in whatever order its keys were written or parsed. */
export function hashOfSnapshot(snapshot: Snapshot): string {
  return hash("sha256", canonical(snapshot), "base64url");
}

function canonical(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${canonical(each)}`).join()}}`;
}

export function signTurn(secret: string, previous: string, turn: UnsignedTurn): StoredTurn {
  // `Session.find` relies on `message_id` being the first key.
  const { message_id, ...rest } = turn;
  const ordered = { message_id, ...rest };
  const mac = createHmac("sha256", secret)
    .update(`${previous}\n${JSON.stringify(ordered)}`)
    .digest("base64url");
  return { ...ordered, mac };
}
