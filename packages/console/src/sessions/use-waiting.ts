import type { SessionList } from "#protocol";
import { useApi, useTenant } from "../kit/index.ts";

/** For the menu: how many conversations wait for a person, if any do. */
export function useWaiting() {
  const { base, may } = useTenant();
  const path = may("ops") ? `${base}/sessions?needs_human=true&limit=99` : null;
  const { data } = useApi<SessionList>(path, { refreshInterval: 5_000 });
  if (!data?.items.length) return undefined;
  return {
    count: `${data.items.length}${data.next_cursor ? "+" : ""}`,
    urgent: data.items.some((item) => item.urgent),
  };
}
