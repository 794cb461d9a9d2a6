import type { CatalogueRequest, CatalogueView } from "#protocol";
import { api, useEventListener, useLanguage, useRequest, useTenant } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";

export const NO_CHANGE = {};

const SHOP_CHANGED = "senda:shop-changed";

/** Has every list of the draft's products read again, since their prices and links follow from the settings too. */
export const refreshCatalogue = () => window.dispatchEvent(new Event(SHOP_CHANGED));

export type CatalogueChange = Omit<CatalogueRequest, "sources" | "language">;

/** The products of the draft, or of `otherSources`, as they would be after `change`. No `change`, no request. */
export function useCatalogue(change: CatalogueChange | undefined, otherSources?: Sources) {
  const { base } = useTenant();
  const language = useLanguage();
  const draft = useDraft();
  const sources = otherSources ?? draft.sources;
  const { data, last, error, retry } = useRequest(
    (signal) =>
      change && api<CatalogueView>("POST", `${base}/draft/catalogue`, { sources, language, ...change }, signal),
    [base, sources, language, change],
    { keepLast: otherSources !== undefined },
  );
  useEventListener(window, "online", retry);
  useEventListener(window, SHOP_CHANGED, retry);
  return { view: last, error, stale: !data, retry };
}
