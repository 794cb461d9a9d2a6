import type { Product, Variant } from "#engine";
import { listedSale } from "#flow";
import type { ShelfItem, ShelfOffer } from "#protocol";

/** What is set of a product or of one variant. An `amount` with no `sale` ends any sale. */
export interface OfferChange extends Pick<ShelfOffer, "in_stock" | "sale"> {
  /** Null puts back the price that staff replaced. */
  readonly amount?: number | null;
  /** A feed replaces a price that staff set only with one that is new to it. */
  readonly isFed?: boolean;
}

/** A product or a variant, as a served version has it. */
type Listed = Pick<Variant, "amount" | "sale"> & Pick<Product, "inStock" | "amountByDecimals">;

export const NO_PRICE = {
  amount: undefined,
  sale: undefined,
  over: undefined,
  over_trial: undefined,
  replaced: undefined,
};

export const saysSomething = ({ in_stock, amount }: ShelfOffer) => (in_stock ?? amount) !== undefined;

/** What only repeats the served versions is not kept, so the shelf stays small. */
function withOffer<T extends ShelfOffer>(old: T, change: OfferChange, listed: Listed[]): T {
  const { in_stock } = change;
  const next = { ...old };
  if (listed.length === 0) return next;
  if (in_stock !== undefined)
    next.in_stock = in_stock && listed.every(({ inStock }) => inStock !== false) ? undefined : in_stock;
  return change.amount === undefined ? next : { ...next, ...priceAfter(old, change, listed) };
}

/** Whether an offer's price still holds. A version with another price is newer. */
export const holdsOver = ({ amount, over, over_trial = over }: ShelfOffer, published: Listed | undefined) =>
  amount !== undefined && (!published || published.amount === over || published.amount === over_trial);

function priceAfter(old: ShelfOffer, { amount, sale, isFed }: OfferChange, listed: Listed[]): ShelfOffer {
  const [over, over_trial] = listed.map((each) => each.amount);
  const offerOf = (price: ShelfOffer): ShelfOffer => ({ ...NO_PRICE, ...price, over, over_trial });
  const isSame = (other: Pick<Listed, "amount" | "sale">) => other.amount === amount && isSameSale(other.sale, sale);
  const isPublished = listed.every((each) => isSame(each) && !each.amountByDecimals);

  const held: ShelfOffer = holdsOver(old, listed[0]) ? old : {};
  /** The feed's price, where that is not the published one. */
  const fed = held.replaced ?? { amount: held.amount, sale: held.sale };
  const putBack = fed.amount === undefined ? NO_PRICE : offerOf(fed);
  if (amount === null || amount === undefined) return putBack;
  if (!isFed) {
    const isUsual = fed.amount === undefined ? isPublished : isSame(fed);
    return isUsual ? putBack : offerOf({ amount, sale, replaced: fed });
  }
  if (held.replaced && (fed.amount === undefined ? listed.some(isSame) : isSame(fed))) return {};
  return isPublished ? NO_PRICE : offerOf({ amount, sale });
}

export const isSameSale = (a: Listed["sale"], b: Listed["sale"]) =>
  a?.amount === b?.amount && a?.from === b?.from && a?.until === b?.until;

function isVariantInStock({ variants }: ShelfItem, { id, inStock }: Variant): boolean {
  return variants?.find((each) => each.id === id)?.in_stock ?? inStock;
}

export const hasVariantStock = (item: ShelfItem | undefined) =>
  item?.variants?.some(({ in_stock }) => in_stock !== undefined) ?? false;

/** Whether a product is in stock by all but the item's own `in_stock`. */
const isProductInStock = (item: ShelfItem, { inStock = true, variants }: Product) =>
  variants && hasVariantStock(item) ? variants.some((each) => isVariantInStock(item, each)) : inStock;

/** `served` is the product in the live version and in any trial. */
export function withProductOffer(item: ShelfItem, change: OfferChange, served: readonly Product[]): ShelfItem {
  const listed = served.map((it) => ({ ...it, sale: listedSale(it), inStock: isProductInStock(item, it) }));
  return withOffer(item, change, listed);
}

/** Once the stock of any variant is set, the product is in stock while one of them is. */
export function withVariantOffers(
  item: ShelfItem,
  changes: ReadonlyMap<string, OfferChange>,
  served: readonly Product[],
): ShelfItem {
  const [product] = served;
  if (!product || changes.size === 0) return item;
  const listed = new Map<string, Variant[]>();
  for (const variant of served.flatMap(({ variants = [] }) => variants))
    listed.set(variant.id, [...(listed.get(variant.id) ?? []), variant]);
  const hasStock = ({ variants = [] }: Product, on: ShelfItem) => variants.some((each) => isVariantInStock(on, each));
  const setsStock = [...changes.values()].some(({ in_stock }) => in_stock !== undefined);
  // A switch of the whole product stood for each variant, so those that are not named stay as it left them.
  const whole = item.in_stock ?? isProductInStock(item, product);
  const others = setsStock && whole !== hasStock(product, item) ? whole : undefined;

  const stored = new Map(item.variants?.map((each) => [each.id, each]));
  for (const [id, versions] of listed) {
    const { in_stock = others, ...price } = changes.get(id) ?? {};
    stored.set(id, withOffer(stored.get(id) ?? { id }, { in_stock, ...price }, versions));
  }
  const next = { ...item, variants: [...stored.values()] };
  if (!setsStock) return next;
  return withProductOffer(next, { in_stock: served.some((each) => hasStock(each, next)) }, served);
}
