import { z } from "zod";
import { TokenRole } from "#protocol";
import { collection, folderOf, type ObjectStore } from "#store";
import { Maker } from "../accounts/account.ts";
import type { Actor } from "../auth/actor.ts";
import { hashOf, holderOf } from "../auth/bearer-secret.ts";
import { stillOwns } from "../auth/maker.ts";
import type { AccessPorts } from "../ports.ts";

/** A busy token costs one write in this time. */
const USE_NOTED_EVERY_MS = 5 * 60_000;

/** No account's name has a colon. */
const NAME_PREFIX = "token:";

export const StoredToken = z.object({
  format: z.literal(1),
  /** The hash of the token, and the document's name. */
  id: z.string(),
  name: z.string(),
  roles: z.array(TokenRole),
  maker: Maker,
  created_at: z.string(),
  last_used_at: z.string().nullable(),
});
export type StoredToken = z.infer<typeof StoredToken>;

/** An empty document is a revoked token, which a restore leaves so. */
export const tokensOf = (objects: ObjectStore, tenant: string) =>
  collection(objects, StoredToken, folderOf(tenant, "tokens"));

/**
 * An owner who is shut out must not keep a way in. A token that only reports orders reads nothing, so the shop's
 * checkout goes on when they leave; and SENDA_ADMIN_TOKEN can be unset once narrower tokens have replaced it.
 */
export async function isStopped(ports: AccessPorts, tenant: string, { roles, maker }: Omit<StoredToken, "format">) {
  if ("admin_token" in maker || roles.every((role) => role === "orders")) return false;
  return !(await stillOwns(ports, maker, tenant));
}

/** The token is read for each request, so a revocation holds at once on every server. */
export async function actorOfToken(ports: AccessPorts, secret: string): Promise<Actor | undefined> {
  const tenant = holderOf(secret);
  if (!tenant) return undefined;
  const document = tokensOf(ports.objects, tenant).at(hashOf(secret));
  const token = await document.get();
  if (!token || (await isStopped(ports, tenant, token))) return undefined;

  const now = ports.now();
  const isDue = ({ last_used_at }: StoredToken) =>
    last_used_at === null || now.getTime() - Date.parse(last_used_at) >= USE_NOTED_EVERY_MS;
  if (isDue(token)) {
    const noted = document.update((held) =>
      held && isDue(held) ? { ...held, last_used_at: now.toISOString() } : null,
    );
    // A store that takes no writes can still be read.
    await noted.catch(() => {});
  }
  const roles = token.roles.filter((role) => role !== "orders");
  return {
    name: NAME_PREFIX + token.name,
    isOperator: false,
    tokenOf: tenant,
    rolesIn: (asked) => (asked === tenant ? roles : []),
  };
}

/** The roles of the working tokens that act under this name. */
export async function rolesOfTokens(ports: AccessPorts, tenant: string, name: string): Promise<TokenRole[]> {
  if (!name.startsWith(NAME_PREFIX)) return [];
  const roles: TokenRole[] = [];
  for await (const token of tokensOf(ports.objects, tenant).each())
    if (NAME_PREFIX + token.name === name && !(await isStopped(ports, tenant, token))) roles.push(...token.roles);
  return roles;
}
