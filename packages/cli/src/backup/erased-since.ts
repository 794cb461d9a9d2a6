import type { Account } from "#admin";
import { entryOf, erasedAt, type Register } from "#store";

/** Whether a backup from the time `at` holds a tenant that has been erased since. One that has its name now is another. */
export const isErasedSince = (register: Register, at: string) => (tenant: string) =>
  entryOf(register, tenant)?.state === "erasing" || (erasedAt(register, tenant) ?? "") >= at;

/** A backup's account without its roles in erased tenants. Undefined if it had no others, and so was erased with them. */
export function withoutErased(account: Account, isErased: (tenant: string) => boolean): Account | undefined {
  const stays = ({ tenant }: Account["grants"][number]) => !isErased(tenant);
  const [grants, before_restore] = [account.grants.filter(stays), account.before_restore?.filter(stays)];
  const isGone = grants.length === 0 && account.grants.length > 0 && !account.operator;
  return isGone ? undefined : { ...account, grants, before_restore };
}
