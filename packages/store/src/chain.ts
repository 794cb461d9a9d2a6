import { createHmac } from "node:crypto";
import type { SessionHead, StoredTurn } from "#protocol";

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

export function signTurn(secret: string, previous: string, turn: UnsignedTurn): StoredTurn {
  // `Session.find` relies on `message_id` being the first key.
  const { message_id, ...rest } = turn;
  const ordered = { message_id, ...rest };
  const mac = createHmac("sha256", secret)
    .update(`${previous}\n${JSON.stringify(ordered)}`)
    .digest("base64url");
  return { ...ordered, mac };
}
