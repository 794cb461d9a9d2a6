import type { SessionList } from "#protocol";
import { useApi, withQuery } from "../kit/index.ts";
import { type Membership, may } from "../kit/tenant.ts";

const LIVE = { refreshInterval: 3_000, refreshWhenHidden: true };

export type Waiting = NonNullable<ReturnType<typeof useWaiting>>;

/** The conversations that wait for this account: those that nobody has, and its own that it has yet to attend to. */
export function useWaiting(membership: Membership | undefined, me: string) {
  const path =
    membership && may(membership, "ops")
      ? withQuery(`/tenants/${encodeURIComponent(membership.tenant)}/sessions`, { waits_for: me, limit: 99 })
      : null;
  const list = useApi<SessionList>(path, LIVE).data;
  if (!list) return undefined;
  const { items, next_cursor } = list;
  return { items, count: items.length > 0 ? `${items.length}${next_cursor ? "+" : ""}` : undefined };
}
