import { isClassified, rivalsOf, rulesFor, type Version } from "#engine";
import type { WrittenRule } from "#flow";
import type { ModelDraftView } from "#protocol";
import { recommendedBy } from "../reply/overreach.ts";
import { some, warningsOf, withWarnings } from "./product-words.ts";

const PRODUCTS_NAMED = 50;

/** Calling a product safe answers none of its warnings, unless a person did so before this draft. */
export function uncoveredIn(version: Version, old: Version | undefined): ModelDraftView["uncovered"] {
  const { flow, knowledge } = version;
  const recommended = recommendedBy(version);
  const isCovered = (id: string) => rulesFor(flow, id).length + rivalsOf(flow, id).size > 0 || old?.flow.safe?.has(id);
  const products = [...knowledge.products.values()]
    .filter((product) => product.active && warningsOf(product) && !isCovered(product.id))
    .map((product) => ({ ...withWarnings(product), recommended: recommended.has(product.id) }))
    .sort((a, b) => Number(b.recommended) - Number(a.recommended));
  return { count: products.length, products: products.slice(0, PRODUCTS_NAMED) };
}

/** Without its last `safe` rule a flow is open, and would show to anyone just what the person would not call safe. */
export function objectionsTo(version: Version, rejected: readonly WrittenRule[]): string[] {
  const recommended = recommendedBy(version);
  const ids = rejected
    .flatMap(({ kind, products }) => (kind === "safe" ? products : []))
    .filter((id) => recommended.has(id) && !isClassified(version.flow, id));
  if (ids.length === 0) return [];
  return [
    `The shop does not call these safe for anyone: ${some(ids).join(", ")}. Propose when they are, or do not recommend them.`,
  ];
}
