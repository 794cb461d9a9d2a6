import { isKnowledge } from "#flow";
import { flowText } from "../flow-text.ts";
import { listing } from "../review/remarks.ts";
import type { GraphState } from "../state.ts";
import { notesIn, withTables } from "./attachments.ts";
import { offeredProducts, readProducts } from "./offered-products.ts";
import { shownFiles } from "./shown-files.ts";

/** In characters. A small model's whole context is 8,192 tokens. */
const PRODUCT_BUDGETS = { small: 8_000, able: 60_000 };

export const sections = (parts: readonly (readonly [string, string | undefined])[]) =>
  parts.flatMap(([tag, text]) => (text ? `<${tag}>\n${text.trim()}\n</${tag}>` : [])).join("\n\n");

/** All that the model is told of the shop, the ids of the products in it, and what it is not told. */
export function briefOf(state: GraphState & { readonly isSmall: boolean }) {
  const { tenant, mode, description, changes, before, attachments, isSmall } = state;
  const sources = withTables(before, attachments);
  const flow = mode === "change" ? flowText(before) : "";
  const notes = notesIn(attachments);
  const wanted = [description, ...changes, ...notes, flow].join("\n");
  const products = offeredProducts(readProducts(sources, tenant), wanted, PRODUCT_BUDGETS[isSmall ? "small" : "able"]);
  const isShown = (name: string) => (isSmall ? flow && name.startsWith("tests/") : flow || isKnowledge(name));
  const files = shownFiles(Object.fromEntries(Object.entries(sources).filter(([name]) => isShown(name))));
  const text = sections([
    ["products", products.text],
    ["faq", files.faq],
    ["flow", flow],
    ["tables", files.tables],
    ["tests", files.tests],
    ...notes.map((each) => ["notes", each] as const),
    ["description", description],
  ]);
  return { text, ids: products.ids, unseen: [...products.unseen, ...listing("part/draft-files-unseen", files.cut)] };
}
