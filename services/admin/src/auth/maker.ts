import type { Maker } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import type { AccessPorts } from "../ports.ts";
import { isSigned, sign } from "../sign.ts";
import { type Actor, ADMIN_TOKEN_ACTOR, actorOf, hasRole } from "./actor.ts";

export const makerOf = ({ secret, token }: AccessPorts, { name, account }: Actor): Maker =>
  account ? { name, created_at: account.created_at } : { name, admin_token: sign(secret, "maker", token) };

/** The maker with the rights that they have now. Undefined once the account is gone, or the admin token has changed. */
export async function actorNow(ports: AccessPorts, maker: Maker): Promise<Actor | undefined> {
  if ("admin_token" in maker)
    return isSigned(maker.admin_token, ports, "maker", ports.token) ? ADMIN_TOKEN_ACTOR : undefined;
  const account = await new Accounts(ports).find(maker.name, ({ created_at }) => created_at === maker.created_at);
  return account && actorOf(account);
}

export async function stillOwns(ports: AccessPorts, maker: Maker, tenant: string): Promise<boolean> {
  const actor = await actorNow(ports, maker);
  return actor !== undefined && hasRole(actor, tenant, "owner");
}
