import {
  columnText,
  inShopCurrency,
  itemsIn,
  type Product,
  repriced,
  type Shop,
  variantsOnSale,
  withStock,
} from "#engine";
import type { ShelfItem, ShelfOffer, Stock } from "#protocol";
import { holdsOver } from "./shelf-item.ts";

export function productView(listed: Product, language: string, shop: Shop, stock?: Stock) {
  const product = withStock(inShopCurrency(listed, shop), stock ?? {});
  const cell = (column: string) => columnText(product, column, language, shop) ?? null;
  return {
    id: product.id,
    name: cell("name") ?? product.id,
    price: cell("price"),
    amount: product.amount ?? null,
    category: cell("category")?.replaceAll("\\,", ",") ?? null,
    tags: itemsIn(cell("tags") ?? ""),
    active: product.active,
    in_stock: product.inStock ?? true,
  };
}

/** A product's variants as customers are offered them. Undefined unless it has several. */
export function variantViews(listed: Product, language: string, shop: Shop, stock?: Stock, stored?: ShelfItem) {
  const product = stock ? withStock(listed, stock) : listed;
  const { variants = [], inStock = true } = product;
  if (variants.length < 2) return undefined;
  const onSale = new Set(inStock ? variantsOnSale(variants) : []);
  return variants.map((variant) => ({
    id: variant.id,
    name: variant.name || variant.title || variant.id,
    sku: variant.sku ?? null,
    price: columnText(repriced(product, variant.amount), "price", language, shop) ?? null,
    amount: variant.amount ?? null,
    in_stock: onSale.has(variant),
    replaced_price: replacedPrice(
      repriced(listed, listed.variants?.find(({ id }) => id === variant.id)?.amount),
      language,
      shop,
      stored?.variants?.find(({ id }) => id === variant.id),
    ),
  }));
}

/** While a price that staff set holds, the one that it replaced, or null if there was none. */
export function replacedPrice(listed: Product, language: string, shop: Shop, offer: ShelfOffer | undefined) {
  if (!offer?.replaced || !holdsOver(offer, listed)) return undefined;
  const { amount } = offer.replaced;
  const product = amount === undefined ? inShopCurrency(listed, shop) : repriced(listed, amount);
  return columnText(product, "price", language, shop) ?? null;
}
