import { basename } from "node:path";
import { grouped } from "#edit";
import { itemsIn, LIST_COLUMNS, normalizedWords, type Product } from "#engine";
import { type Words, words } from "#findings";
import { compileProductsOnly, formatFinding, isError, type Sources } from "#flow";
import { oneLine } from "#text";
import { badInput } from "../errors.ts";
import { firstOf, some, warningsOf } from "../review/product-words.ts";
import { listing } from "../review/remarks.ts";

/** The most characters of a cell. A safety rule rests on the first two, so they get the most. */
const LONGEST: Readonly<Record<string, number>> = { warnings: 1_000, usage: 600, summary: 240 };
const MOST = { cell: 100, columns: 24, values: 40, packs: 8, products: 400 };
const USUAL_COLUMNS = ["warnings", "usage", "summary", "category", "tags", "safety"];
/** An export's columns for running the shop, and those that a product's line already shows. None of it helps to choose a product. */
const BOOKKEEPING =
  /^(variant|image|option\d|seo|google|gift|download|meta)s?[_:]|^attribute_\d+_(global|visible|default)$|(^|_)(id|sku|barcode|gtin|ean|handle|url|link|images?|price|precio|stock|inventory|published|status|tax|shipping|visibility|featured|reviews|short_description)(_|$)/;

/** The shop's active products. Throws if they cannot be read. */
export function readProducts(sources: Sources, tenant: string): Product[] {
  const { version, findings } = compileProductsOnly(sources, tenant);
  const error = findings.find(isError);
  if (error) throw badInput(`The products cannot be read.\n${formatFinding(error, sources[basename(error.file)])}`);
  return [...(version?.knowledge.products.values() ?? [])].filter(({ active }) => active);
}

/**
 * The products for a prompt, in about `budget` characters. Where not all fit, a summary of every column and of the
 * other warnings lets the model choose and guard them by description. `wanted` is all that the shop wrote.
 */
export function offeredProducts(products: readonly Product[], wanted: string, budget: number) {
  const columns = usefulColumns(products);
  const ranked = byRelevance(products, wanted).slice(0, MOST.products);
  const lines = within(
    ranked.map((product) => lineOf(product, columns)),
    0.7 * budget,
  );
  const shown = ranked.slice(0, lines.length);
  const isCut = ({ columns }: Product) =>
    ["warnings", "usage"].some((column) => oneLine(firstOf(columns.get(column))).length > (LONGEST[column] ?? 0));
  const unseen: Words[] = listing(
    "part/draft-products-cut",
    shown.filter(isCut).map(({ name }) => firstOf(name)),
  );
  const ids = shown.map(({ id }) => id);
  if (shown.length === products.length) return { ids, text: lines.join("\n") || "None.", unseen };

  const listed = new Set(shown);
  const rest = products.filter((product) => !listed.has(product));
  const described = columns.filter((column) => !(column in LONGEST));
  const warnings = within(warningLines(rest), 0.1 * budget);
  const text = [
    ...lines,
    `\n${rest.length} more are not listed. Reach them with \`where\`. The columns of all, with their commonest values:`,
    ...described.map((column) => columnLine(products, column, (0.2 * budget) / described.length)),
    ...(warnings.length > 0 ? ["\nThe commonest warnings of those that are not listed:", ...warnings] : []),
  ].join("\n");
  const counts = { shown: shown.length, total: products.length };
  return { ids, text, unseen: [words("part/draft-products-unseen", counts), ...unseen] };
}

function within(lines: readonly string[], budget: number): string[] {
  let room = budget;
  return lines.filter(({ length }) => {
    room -= length + 1;
    return room >= 0;
  });
}

const clipped = (text: string, most = MOST.cell) => (text.length > most ? `${text.slice(0, most)}…` : text);

const cellOf = ({ columns }: Product, column: string) => oneLine(firstOf(columns.get(column)));

/** The usual ones, then the shop's own, the fullest first. A copy tells nothing, nor does one that all have alike. */
function usefulColumns(products: readonly Product[]): string[] {
  const holders = grouped(products.flatMap((product) => [...product.columns.keys()].map((name) => [name, product])));
  function tells(column: string, all: readonly Product[]): boolean {
    const isCopy = (it: Product) => [it.id, firstOf(it.name), cellOf(it, "category")].includes(cellOf(it, column));
    const isAlike =
      all.length >= Math.max(products.length, 10) && new Set(all.map((it) => cellOf(it, column))).size < 2;
    return !BOOKKEEPING.test(column) && !isAlike && all.filter(isCopy).length < all.length / 2;
  }
  const own = [...holders]
    .filter(([name, all]) => !USUAL_COLUMNS.includes(name) && tells(name, all))
    .sort(([, a], [, b]) => b.length - a.length);
  return [...USUAL_COLUMNS.filter((name) => holders.has(name)), ...own.map(([name]) => name)].slice(0, MOST.columns);
}

function lineOf(product: Product, columns: readonly string[]): string {
  const cells = columns.flatMap((column) => {
    const text = cellOf(product, column);
    return text ? `${column}: ${clipped(text, LONGEST[column])}` : [];
  });
  const packs = (product.variants ?? []).map(({ name }) => clipped(name)).filter(Boolean);
  const head = `${product.id}: ${clipped(oneLine(firstOf(product.name)), 200)}`;
  const price = product.amount === undefined ? [] : [`amount: ${product.amount}`];
  return [
    head,
    ...cells,
    ...price,
    ...(packs.length > 0 ? [`(packs: ${some(packs, MOST.packs).join("; ")})`] : []),
  ].join(" | ");
}

/** Those that the shop names, then one of each category in turn, each with its best match of the shop's words first. */
function byRelevance(products: readonly Product[], wanted: string): Product[] {
  const text = ` ${normalizedWords(wanted)} `;
  const vocabulary = new Set(text.split(" "));
  const scored = products.map((product) => {
    const names = [product.id, ...Object.values(product.name)].map(normalizedWords).filter(Boolean);
    const isSaid = (name: string) =>
      name.split(" ").every((word) => vocabulary.has(word)) && text.includes(` ${name} `);
    const own = new Set(`${names.join(" ")} ${normalizedWords(cellOf(product, "category"))}`.split(" "));
    const shared = [...own].filter((word) => word.length > 3 && vocabulary.has(word)).length;
    return { product, isNamed: names.some(isSaid), score: 2 * shared + Number(warningsOf(product) !== "") };
  });
  const turns = new Map<string, number>();
  return scored
    .sort((a, b) => b.score - a.score)
    .map(({ product, isNamed, score }) => {
      const category = cellOf(product, "category");
      const turn = (turns.get(category) ?? 0) + 1;
      turns.set(category, turn);
      // A category that the shop speaks of gets its turn more often.
      return { product, rank: isNamed ? 0 : turn / (1 + score) };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ product }) => product);
}

const commonestFirst = <Item>(pairs: [string, Item][]) =>
  [...grouped(pairs)].sort(([, a], [, b]) => b.length - a.length);

function columnLine(products: readonly Product[], column: string, budget: number): string {
  const cells = products.map((product) => cellOf(product, column)).filter(Boolean);
  const isList = LIST_COLUMNS.includes(column);
  const values = commonestFirst((isList ? cells.flatMap(itemsIn) : cells).map((value) => [value, value]));
  const counted = values
    .slice(0, isList ? undefined : MOST.values)
    .map(([value, all]) => `${clipped(value)} (${all.length})`);
  return `${column}, ${values.length} different: ${within(counted, budget).join("; ")}`;
}

function warningLines(products: readonly Product[]): string[] {
  const byText = commonestFirst(products.filter(warningsOf).map((product) => [cellOf(product, "warnings"), product]));
  return byText.slice(0, MOST.products).map(([text, all]) => {
    const categories = some([...new Set(all.map((product) => cellOf(product, "category")).filter(Boolean))], 3);
    return `${clipped(text, 300)} (${[all.length, ...categories].join("; ")})`;
  });
}
