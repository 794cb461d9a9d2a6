import { isKnownCode, outcomeInWords, renderCause, renderCauses, type Words } from "#findings";
import type { FeedView } from "#protocol";
import { Notice, useApi, useLanguage, useTenant } from "../kit/index.ts";
import { SettingsLink } from "../settings/settings-link.tsx";
import { useStockStrings } from "./strings.ts";

export const useFeed = () => useApi<FeedView>(`${useTenant().base}/feed`, { refreshInterval: 30_000 }).data;

/** Shown over every page, since nobody opens the stock to see whether it is stale. */
export function FeedBanner() {
  const t = useStockStrings();
  const language = useLanguage();
  const fault = useFeed()?.fault;
  if (!fault) return null;
  const cause = fault.cause && isKnownCode(fault.cause.code) ? (fault.cause as Words) : undefined;
  const stored = fault.code === "unreachable" ? outcomeInWords(fault.detail, language) : fault.detail;
  // With no cause, why a file is unreadable was stored in English alone.
  const isEnglishOnly = fault.code === "unreadable" && language !== "en";
  const detail = cause ? renderCause(cause, language).message : isEnglishOnly ? "" : stored;
  // A finding says what is wrong in a file. Any other cause is the whole story.
  const why = cause?.code.startsWith("part/") ? renderCauses([cause], language) : t.faults[fault.code](detail);
  return (
    <Notice tone="danger" role="alert" className="feed-fault" data-feed={fault.code}>
      <strong>{t.feedFailed}</strong> {why} {fault.code !== "shrunk" && <SettingsLink group="catalogue" />}
    </Notice>
  );
}
