import type { Product, Text } from "#engine";

/** A text in the language that was written first. */
export const firstOf = (text: Text | undefined) => Object.values(text ?? {})[0] ?? "";

export const warningsOf = ({ columns }: Product) => firstOf(columns.get("warnings"));

export const withWarnings = (product: Product) => ({
  id: product.id,
  name: firstOf(product.name),
  warnings: warningsOf(product),
});

/** The first of many names, and how many follow. */
export const some = (names: readonly string[], most = 12) =>
  names.length > most ? [...names.slice(0, most), `+${names.length - most}`] : names;
