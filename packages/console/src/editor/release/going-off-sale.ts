import type { StockList } from "#protocol";
import type { StockChange } from "../../stock/use-stock.ts";
import type { Product } from "../editing/use-products.ts";

type Products = ReadonlyMap<string, Product>;

interface Going {
  readonly name: string;
  /** What takes it off sale with no publication. */
  readonly change: StockChange & { readonly id: string };
}

/** What customers are offered now, and a draft takes off sale. `published` has the files that the draft began from. */
export function goingOffSale(live: StockList["items"], published: Products, draft: Products): Going[] {
  return live.flatMap(({ id, name, active, withdrawn, in_stock, variants = [] }): Going[] => {
    const [before, after] = [published.get(id), draft.get(id)];
    if (!active || withdrawn || !before) return [];
    if (!after?.active) return [{ name, change: { id, withdrawn: true } }];
    if (in_stock && before.in_stock && !after.in_stock) return [{ name, change: { id, in_stock: false } }];
    // A product that is down to one variant does not say which.
    if (!after.variants) return [];
    const isSoldIn = ({ variants = [] }: Product, variant: string) =>
      variants.some((each) => each.id === variant && each.in_stock);
    return variants
      .filter((each) => each.in_stock && isSoldIn(before, each.id) && !isSoldIn(after, each.id))
      .map((each) => ({
        name: `${name} (${each.name})`,
        change: { id, variants: { [each.id]: { in_stock: false } } },
      }));
  });
}
