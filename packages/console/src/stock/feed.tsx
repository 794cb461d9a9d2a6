import type { FeedView } from "#protocol";
import { Notice, useApi, useTenant } from "../kit/index.ts";
import { useStrings } from "./strings.ts";

export const useFeed = () => useApi<FeedView>(`${useTenant().base}/feed`, { refreshInterval: 30_000 }).data;

/** It stands over every page, since nobody opens the stock to see whether it is stale. */
export function FeedFault() {
  const t = useStrings();
  const fault = useFeed()?.fault;
  if (!fault) return null;
  return (
    <Notice tone="danger" role="alert" className="notice feed-fault" data-feed={fault.code}>
      <strong>{t.feedFailed}</strong> {t.faults[fault.code](fault.detail)}
    </Notice>
  );
}
