import { isDeepStrictEqual } from "node:util";
import { currentProduct, leadingVariant, type Product, type Version } from "#engine";
import { hasCaughtUp, listedSale } from "#flow";
import type { Hold, ShelfItem } from "#protocol";
import type { VersionPorts } from "./ports.ts";
import {
  hasVariantStock,
  isSameSale,
  NO_PRICE,
  type OfferChange,
  saysSomething,
  withProductOffer,
  withVariantOffers,
} from "./shelf-item.ts";

type Ports = Pick<VersionPorts, "versions" | "compiled">;

export interface ShelfChange extends OfferChange {
  readonly id: string;
  readonly withdrawn?: boolean;
  /** Null ends a feed's hold. */
  readonly held?: Hold | null;
  /** By id or SKU. */
  readonly variants?: Readonly<Record<string, OfferChange>>;
}

/**
 * Sets stock, prices, recalls and holds. When it returns, every server has them within a second. An unknown variant is
 * listed as "product/variant".
 */
export async function changeShelf(
  ports: Ports,
  tenant: string,
  changes: readonly ShelfChange[],
  { isFed = false } = {},
): Promise<{ updated: number; unknown: string[] }> {
  const { live, trial, shelf } = await ports.compiled.current(tenant);
  const servedAs = (id: string) => [live, trial].flatMap((version) => version?.knowledge.products.get(id) ?? []);
  const unknown = new Set<string>();

  function changed(old: ShelfItem, { id, withdrawn, held, variants = {}, ...whole }: ShelfChange): ShelfItem {
    // A recall is kept even for a product that is not live, since a rollback or an import may bring it back.
    const item = { ...old, withdrawn: (withdrawn ?? old.withdrawn) || undefined };
    if (held !== undefined) item.held = held ?? undefined;
    const served = servedAs(id);
    if (served.length === 0) {
      unknown.add(id);
      return item;
    }
    const offers = new Map<string, OfferChange>();
    for (const [name, offer] of Object.entries(variants)) {
      const variant = variantNamed(served, name);
      if (variant) offers.set(variant, { ...offer, isFed });
      else unknown.add(`${id}/${name}`);
    }
    if (served.every((product) => (product.variants?.length ?? 0) < 2)) {
      const [only] = offers.values();
      const { amount, sale } = only?.amount === undefined ? whole : only;
      const change = { in_stock: whole.in_stock ?? only?.in_stock, amount, sale, isFed };
      return withProductOffer({ ...item, variants: undefined }, change, served);
    }

    // A price for the whole product is that of the variant which stands for it.
    const shown = currentProduct({ version: live, live, shelf }, id) ?? served[0];
    const lead = leadingVariant(shown?.variants ?? [])?.id ?? "";
    const { in_stock, amount, sale } = whole;
    if (amount !== undefined) offers.set(lead, { amount, sale, isFed, ...offers.get(lead) });
    const isRepriced = offers.get(leadingVariant(served[0]?.variants ?? [])?.id ?? "")?.amount !== undefined;
    const next = withVariantOffers(isRepriced ? { ...item, ...NO_PRICE } : item, offers, served);
    return withProductOffer(next, { in_stock }, served);
  }

  await editShelf(ports, tenant, (items) => {
    for (const change of changes) items.set(change.id, changed(items.get(change.id) ?? { id: change.id }, change));
  });
  const updated = new Set(changes.map(({ id }) => id).filter((id) => servedAs(id).length > 0)).size;
  return { updated, unknown: [...unknown] };
}

/** A SKU that two variants share names neither. */
function variantNamed(served: readonly Product[], name: string): string | undefined {
  const all = served.flatMap(({ variants = [] }) => variants);
  if (all.some(({ id }) => id === name)) return name;
  const [first, second] = new Set(all.filter(({ sku }) => sku === name).map(({ id }) => id));
  return second === undefined ? first : undefined;
}

/**
 * New files overrule the shelf's stock where they bring another export or change a product's `in_stock`. Their stock goes
 * onto the shelf before they are served, so that every version has it. A new sale overrules the shelf's price, as a new
 * price does. A rollback does none of this.
 */
export async function takeStockFrom(
  ports: Ports,
  tenant: string,
  next: Version,
  { live, trial, onTrial }: { live: Version; trial?: Version; onTrial: boolean },
): Promise<void> {
  const served = trial ? [live, trial] : [live];
  const stockIn = ({ knowledge }: Version, id: string) => knowledge.products.get(id)?.inStock ?? true;
  const isNewExport = served.every(({ knowledge }) => knowledge.exportHash !== next.knowledge.exportHash);
  await editShelf(ports, tenant, (items) => {
    for (const product of next.knowledge.products.values()) {
      const { id, active, inStock, columns } = product;
      const before = served.flatMap(({ knowledge }) => knowledge.products.get(id) ?? []);
      if (active && isNewExport) items.set(id, afterExport(items.get(id) ?? { id }, product, before, onTrial));
      const [old, in_stock] = [items.get(id), inStock ?? true];
      const isExported = inStock !== undefined && !columns.has("in_stock");
      const isNewer = (isNewExport && isExported) || served.every((version) => stockIn(version, id) !== in_stock);
      // Most customers stay on the live version during a trial, and it would go on recommending what has sold out.
      const isNeeded =
        old?.in_stock !== undefined || hasVariantStock(old) || (onTrial && !in_stock && stockIn(live, id));
      if (active && isNewer && isNeeded) items.set(id, { ...old, id, in_stock });
    }
    // A hold that has ended is kept for a rollback, and no longer: files that come after the import are newer than it.
    for (const item of items.values())
      if (item.held && hasCaughtUp(live, item.id, item.held)) items.set(item.id, { ...item, held: undefined });
  });
}

/** An item with the stock of a new export's variants, and without the prices that its sales replace. */
function afterExport(item: ShelfItem, next: Product, served: readonly Product[], onTrial: boolean): ShelfItem {
  const listed = next.variants && next.variants.length > 1 ? next.variants : [];
  const stored = new Map(item.variants?.map((each) => [each.id, each]));
  for (const { id, inStock, sale } of stored.size > 0 || onTrial ? listed : []) {
    const before = served.flatMap(({ variants }) => variants?.find((each) => each.id === id) ?? []);
    const old = stored.get(id) ?? { id };
    const isNeeded = old.in_stock !== undefined || (onTrial && !inStock && before[0]?.inStock);
    const isRepriced = before.every((each) => !isSameSale(each.sale, sale));
    stored.set(id, { ...old, ...(isNeeded && { in_stock: inStock }), ...(isRepriced && NO_PRICE) });
  }
  const isSold = ({ id }: { id: string }) =>
    [next, ...served].some(({ variants }) => variants?.some((each) => each.id === id));
  const isRepriced = served.length > 0 && served.every((each) => !isSameSale(listedSale(each), listedSale(next)));
  return { ...item, ...(isRepriced && NO_PRICE), variants: [...stored.values()].filter(isSold) };
}

async function editShelf({ versions, compiled }: Ports, tenant: string, edit: (items: Map<string, ShelfItem>) => void) {
  const shelf = await versions.shelf(tenant).update((stored) => {
    const items = new Map(stored?.items.map((item) => [item.id, item]));
    edit(items);
    const next = [...items.values()].flatMap((item) => {
      const kept = item.variants?.filter(saysSomething);
      const variants = kept?.length ? kept : undefined;
      return saysSomething(item) || (item.withdrawn ?? item.held ?? variants) !== undefined
        ? { ...item, variants }
        : [];
    });
    // Through JSON, so that a key that is undefined counts as absent.
    if (isDeepStrictEqual(JSON.parse(JSON.stringify(next)), stored?.items ?? [])) return undefined;
    return { revision: (stored?.revision ?? 0) + 1, items: next };
  });
  // Also when nothing changed: an earlier attempt may have died between the two writes.
  const revision = shelf?.revision ?? 0;
  await versions
    .live(tenant)
    .update((pointer) => (pointer && (pointer.shelf ?? 0) < revision ? { ...pointer, shelf: revision } : undefined));
  compiled.moved(tenant);
}
