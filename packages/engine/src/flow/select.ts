import type { Facts, Value } from "#protocol";
import { comparable, numberIn, type Units } from "#text";
import { amountIn, unitsOfCell, unitsOfText } from "./cell-amount.ts";
import { type Condition, fieldsIn, holds } from "./condition.ts";
import type { Selector } from "./flow.ts";
import type { Product } from "./knowledge.ts";
import type { Text } from "./text.ts";

/** These hold several values, separated by commas. A comma inside one is written `\,`. */
export const LIST_COLUMNS = ["tags", "category", "safety"];

export const cellOfItems = (items: readonly string[]) => items.map((item) => item.replaceAll(",", "\\,")).join(", ");

export const itemsIn = (cell: string) =>
  cell
    .split(/(?<!\\),/)
    .map((item) => item.replaceAll("\\,", ",").trim())
    .filter(Boolean);

export { comparable };

/** The name by which a condition reads a column as a number. */
export const asNumber = (column: string) => `#${column}`;

/** The name by which a comparison reads a column in the unit of its other side. A column's own name has no spaces. */
export function asAmount(column: string, written: Text | undefined): string {
  const { unit, per } = unitsOfText(written);
  return `${asNumber(column)} ${unit ?? ""}${per ? `/${per}` : ""}`;
}

/** The column behind any of these names. */
export const columnBehind = (name: string) => name.replace(/^[#,]| .*/g, "");

/** The name by which a condition reads any column as several values, separated by commas. */
export const asItems = (column: string) => `,${column}`;

export function textsAt(product: Product, column: string): string[] {
  const { id, active, inStock = true, currency } = product;
  const own: Record<string, unknown> = { id, active, in_stock: inStock, currency };
  if (Object.hasOwn(own, column)) return own[column] === undefined ? [] : [String(own[column])];
  return Object.values((column === "name" ? product.name : product.columns.get(column)) ?? {});
}

/** A column's number in `units`. Undefined if the cell could be read in two ways. */
function amountAt(product: Product, column: string, units: Units): number | undefined {
  if (column === "amount" || column === "price") return product.amount;
  const [language = "", cell = textsAt(product, column)[0]] =
    Object.entries(product.columns.get(column) ?? {})[0] ?? [];
  return cell === undefined ? undefined : amountIn(cell, column, units, language);
}

/** As `amountAt`, but a doubtful cell is read as a spreadsheet would, so that no safety rule misses a product. */
const numberAt = (product: Product, column: string, units: Units = {}) =>
  amountAt(product, column, units) ??
  (column === "amount" || column === "price" ? undefined : numberIn(textsAt(product, column)[0] ?? "", "."));

/** `a > b > c` is also `a`, `b`, `c`, `a > b` and `b > c`. */
function partsOf(path: string): string[] {
  const steps = path.split(" > ").slice(0, 10);
  return steps.flatMap((_, from) => steps.slice(from).map((_, more) => steps.slice(from, from + more + 1).join(" > ")));
}

function valueAt(product: Product, field: string): Value | undefined {
  const column = columnBehind(field);
  if (field === asNumber(column)) return numberAt(product, column);
  if (field.startsWith("#")) return amountAt(product, column, unitsOfText({ und: field.slice(column.length + 2) }));
  const texts = textsAt(product, column);
  const isList = LIST_COLUMNS.includes(column) || column !== field;
  const items = (isList ? texts.flatMap(itemsIn) : texts).map(comparable);
  return items.length === 0 ? undefined : column === "category" ? items.flatMap(partsOf) : items;
}

/** A product's columns as the facts that conditions read. Each is worked out once, however many conditions read it. */
const views = new WeakMap<Product, Record<string, Value>>();

export function columnsOf(product: Product, fields: readonly string[]): Facts {
  const values = views.get(product) ?? {};
  for (const field of fields) if (!Object.hasOwn(values, field)) values[field] = valueAt(product, field) as Value;
  views.set(product, values);
  return values;
}

export function matcher(where: Condition): (product: Product) => boolean {
  const fields = [...new Set(fieldsIn(where))];
  return (product) => holds(where, columnsOf(product, fields));
}

/** By number where the column holds one, else by text. Products that lack it come last, and ties go by id. */
export function inOrder(products: readonly Product[], order: Selector["order"]): readonly Product[] {
  if (!order) return products;
  const { column, descending } = order;
  // All are measured in one unit, or 50 m³ would come before 30000 L.
  const [cell = ""] = products.flatMap((product) => textsAt(product, column)).filter((text) => /\d ?\p{L}/u.test(text));
  const units = unitsOfCell(cell, column);
  const keyOf = (product: Product) => {
    const [text] = textsAt(product, column);
    const isText = column !== "price" && column !== "amount" && !/^-?\d/.test(text ?? "");
    return (isText ? undefined : numberAt(product, column, units)) ?? (text && comparable(text));
  };
  const compare = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);
  const rank = (key: unknown) => ["number", "string", "undefined"].indexOf(typeof key);
  return products
    .map((product) => ({ product, key: keyOf(product) }))
    .sort(
      (a, b) =>
        rank(a.key) - rank(b.key) ||
        compare(a.key, b.key) * (descending ? -1 : 1) ||
        compare(a.product.id, b.product.id),
    )
    .map(({ product }) => product);
}
