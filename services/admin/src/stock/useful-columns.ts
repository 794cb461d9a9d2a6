import type { Product } from "#engine";

/** More different values than a list can offer describe single products, as a code or a title does. */
const MOST_VALUES = 30;

/** An export's columns about its listing rather than its product, and those that `category` repeats. */
const BOOKKEEPING = /^(type|categor)|inventory|visib|google|seo|download|descri|summary|image|url|tax|_(name|unit)$/;

const isWording = (value: string) => /\p{L}/u.test(value) && !/^(true|false|https?:.*)$/i.test(value);

/** The columns that sort products into a few kinds, such as a brand or a pest, and those that staff wrote themselves. */
export function usefulColumns(products: readonly Product[], written: readonly string[]): string[] {
  const values = new Map<string, Set<string>>();
  for (const { columns } of products)
    for (const [column, text] of columns)
      values.set(column, (values.get(column) ?? new Set<string>()).add(Object.values(text)[0] ?? ""));
  const sortsProducts = (found: Set<string>) =>
    found.size > 1 && found.size <= Math.min(MOST_VALUES, products.length / 2) && [...found].every(isWording);
  return [...values].flatMap(([column, found]) =>
    written.includes(column) || (sortsProducts(found) && !BOOKKEEPING.test(column)) ? column : [],
  );
}
