import { useMemo } from "react";
import { useStock } from "../../stock/use-stock.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useTableStrings } from "./strings.ts";
import type { Sheet } from "./use-table.ts";

/** Returns a function that says where customers get something else than a cell shows: by the shop, or by Stock. */
export function useProductNote({ file, isOverExport }: Sheet) {
  const t = useTableStrings();
  const { products } = useEditing();
  const isOfProducts = file.startsWith("products.");
  const items = useStock(useDraft().base.version !== null && isOfProducts).data?.items;
  const live = useMemo(() => new Map(items?.map((item) => [item.id, item])), [items]);

  return (id: string, column: string, written: string | undefined): string | undefined => {
    const [product, item] = [isOfProducts ? products.get(id) : undefined, live.get(id)];
    if (!product) return undefined;
    if (column === "price") return item?.price && item.amount !== product.amount ? t.priceNow(item.price) : undefined;
    if (column !== "active") return undefined;
    if (!product.active) return isOverExport && !written ? t.hiddenInShop : undefined;
    if (item?.withdrawn || item?.held) return t.recalled;
    return (item ?? product).in_stock ? undefined : t.soldOut;
  };
}
