import { allSecrets, chainRoot, type Secrets, signTurn } from "./chain.ts";
import type { Session } from "./session.ts";

/**
 * A session's document with its turns signed by the secret `to`, for a move to another server. Only a turn that verifies
 * with `from` gets a new signature, so a chain that was broken stays broken, and at the same turn. No other byte changes.
 */
export function signedAnew(session: Session, body: Buffer, from: Secrets, to: string): Buffer {
  const signed = Buffer.from(body);
  const root = chainRoot(session.head);
  let previous = { before: root, after: root };
  let at = 0;
  for (const { mac, ...turn } of session.readableTurns()) {
    const holds = allSecrets(from).some((secret) => signTurn(secret, previous.before, turn).mac === mac);
    const place = holds ? signed.indexOf(mac, at) : -1;
    previous = { before: mac, after: place < 0 ? mac : signTurn(to, previous.after, turn).mac };
    if (place >= 0) at = place + signed.write(previous.after, place);
  }
  return signed;
}
