import type { StockList } from "#protocol";
import { useApi, useLanguage, useTenant, withQuery } from "../kit/index.ts";

export interface OfferChange {
  readonly in_stock?: boolean;
  readonly amount?: number | null;
}

export interface StockChange extends OfferChange {
  readonly withdrawn?: boolean;
  readonly variants?: Readonly<Record<string, OfferChange>>;
}

/** The products as customers get them now. A tenant with nothing published has none to ask for. */
export function useStock(isLive = true) {
  const path = withQuery(`${useTenant().base}/stock`, { language: useLanguage() });
  return useApi<StockList>(isLive ? path : null, { refreshInterval: 30_000 });
}

/** Returns a function that gives a live product's name. Any other goes by its id. */
export function useProductName(isWanted: boolean) {
  const items = useStock(isWanted).data?.items;
  return (id: string) => items?.find((item) => item.id === id)?.name ?? id;
}
