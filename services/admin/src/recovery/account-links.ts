import { type Account, type AccountLink, idOf } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import { hashOf, holderOf } from "../auth/bearer-secret.ts";
import { linkClosed } from "../auth/link.ts";
import type { AdminPorts } from "../ports.ts";

/**
 * A new link ends the one before, which may have gone astray. But anyone can ask for a mailed one, and must not kill
 * the link that is on its way.
 */
const KEPT = { mailed_reset: 10, given_reset: 1, confirmation: 1 };

export function withLink({ links = [], ...account }: Account, link: AccountLink): Account {
  const alike = links.filter(({ kind, hash }) => kind === link.kind && hash !== link.hash);
  const others = links.filter(({ kind }) => kind !== link.kind);
  return { ...account, links: [...others, ...[...alike, link].slice(-KEPT[link.kind])] };
}

export const holdsLink = ({ links = [] }: Account, hash: string) => links.some((link) => link.hash === hash);

/** Throws unless the secret is that of an account's link which has not expired. */
export async function openLink(ports: AdminPorts, secret: string) {
  const [name, hash] = [holderOf(secret), hashOf(secret)];
  const account = name ? await new Accounts(ports).find(name, (each) => holdsLink(each, hash)) : undefined;
  const link = account?.links?.find((each) => each.hash === hash);
  if (!account || !link || link.expires_at <= ports.now().toISOString()) throw linkClosed();
  return { account, id: idOf(account), link };
}
