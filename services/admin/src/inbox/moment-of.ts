import { isApp } from "#conversation";
import { goingSince, type Moment, type SessionIndex } from "#store";
import { Accounts } from "../accounts/accounts.ts";
import { actorOf, hasRole } from "../auth/actor.ts";
import type { AccessPorts } from "../ports.ts";
import { rolesOfTokens } from "../tokens/tokens.ts";

/**
 * The time, and which of these assignees, by default all of the tenant's, may no longer answer. Nothing is stored, so
 * it holds however an account went: by the console or a command, in a restore, or by being on another server.
 */
export async function momentOf(
  ports: AccessPorts & { readonly index: SessionIndex },
  tenant: string,
  assignees?: readonly string[],
): Promise<Moment> {
  const names = assignees ?? (await ports.index.assignees(tenant));
  // The inbox must work while the store is down, and then nobody is known to have left.
  const kinds = await Promise.all(names.map((name) => kindOf(ports, tenant, name).catch(() => "account")));
  const named = (kind: Kind) => names.filter((_, at) => kinds[at] === kind);
  return { goingSince: goingSince(ports.now()), departed: named("departed"), programs: named("program") };
}

type Kind = "account" | "program" | "departed";

async function kindOf(ports: AccessPorts, tenant: string, name: string): Promise<Kind> {
  if (isApp(name) || (name === "token" && ports.token !== undefined)) return "program";
  const account = await new Accounts(ports).member(tenant, name);
  if (account) return hasRole(actorOf(account), tenant, "ops") ? "account" : "departed";
  const roles = await rolesOfTokens(ports, tenant, name);
  return roles.some((role) => role === "ops" || role === "owner") ? "program" : "departed";
}
