import { columnText, type Product, type Shop } from "#engine";
import type { CatalogueView } from "#protocol";
import { webAddress } from "#text";

/** The shop that a product's page is in. WordPress may be installed in a folder. */
function siteOf(product: Product): string | undefined {
  const page = webAddress(columnText(product, "url", "und"));
  return page && (/^([^?#]*)\/product\//.exec(page)?.[1] ?? new URL(page).origin);
}

/** The value that most products have, if none has another. A lone link may be to another shop's product. */
function agreed(values: readonly (string | undefined)[]): string | undefined {
  const said = values.filter(Boolean);
  const [value, other] = new Set(said);
  return other === undefined && said.length > values.length / 2 ? value : undefined;
}

/** A price that staff wrote with a sign or words of their own needs no currency. */
function hasBarePrice(product: Product): boolean {
  return (
    !product.currency &&
    product.amount !== undefined &&
    !/[\p{L}\p{Sc}]/u.test(columnText(product, "price", "en") ?? "")
  );
}

/** Which of the currency and the shop's address the settings lack. `earlier` are the products before an upload. */
export function unsetDetails(products: readonly Product[], earlier: readonly Product[], shop: Shop) {
  const proposed = (read: (product: Product) => string | undefined) =>
    agreed(products.map(read)) ?? agreed(earlier.map(read));
  const unset: NonNullable<CatalogueView["unset"]> = [];
  if (!shop.currency)
    unset.push({
      key: "currency",
      is_needed: products.some(hasBarePrice),
      proposal: proposed(({ currency }) => currency),
    });
  if (!shop.url) {
    const is_needed = products.some(({ path, columns }) => path && !columns.has("url"));
    unset.push({ key: "shop_url", is_needed, proposal: proposed(siteOf) });
  }
  return unset;
}
