import { toYaml } from "#edit";
import { normalizedWords, type Product, type Version } from "#engine";
import { LANGUAGES } from "#findings";
import type { WrittenRule } from "#flow";
import { MapWording } from "#map";
import type { ProposedRule } from "#protocol";
import { UnusableReply } from "../errors.ts";
import type { Proposal } from "../reply/proposals.ts";
import type { GraphState, RuleInBrief } from "../state.ts";
import { firstOf, warningsOf, withWarnings } from "./product-words.ts";

const PRODUCTS_NAMED = 20;

/** Each proposal as a person reads it. `written` has them compiled, in the same order. */
export function describeRules(
  state: GraphState,
  { flow, knowledge }: Version,
  proposals: readonly Proposal[],
  written: readonly WrittenRule[],
): ProposedRule[] {
  const inWords = (say: (wording: MapWording) => string) =>
    Object.fromEntries(LANGUAGES.map((language) => [language, say(new MapWording(flow, language))]));
  const faults: string[] = [];
  const rules = proposals.map(({ id, rule, quote }, at): ProposedRule => {
    const { kind, products: ids, where, onlyIf, because } = written[at] as WrittenRule;
    const products = ids.flatMap((each) => knowledge.products.get(each) ?? []);
    const basis = quote ? basisOf(quote, state, [...products, ...knowledge.products.values()]) : null;
    if (quote && !basis)
      faults.push(`The shop did not write "${quote}". Copy a rule's quote word for word, or leave it empty.`);
    const warnedFirst = [...new Set([...products.filter(warningsOf), ...products])];
    return {
      id,
      kind,
      verdict: state.verdicts?.[id] ?? null,
      yaml: toYaml(rule),
      products: warnedFirst.slice(0, PRODUCTS_NAMED).map(withWarnings),
      product_count: products.length,
      ...(where && { where: inWords((wording) => wording.fit(where).join(" ")) }),
      ...(onlyIf && { only_if: inWords((wording) => wording.condition(onlyIf).join(" ")) }),
      ...(because && { because: inWords((wording) => wording.plain(because)) }),
      basis,
    };
  });
  if (faults.length > 0) throw new UnusableReply(...faults);
  return rules;
}

/**
 * Dropping a rule is the easiest way for a model to pass a check, so it is said. One that was only reshaped before
 * anyone confirmed it still has a rule on its quote.
 */
export function withdrawnRules(
  { proposed = [], verdicts = {} }: GraphState,
  rules: readonly ProposedRule[],
): RuleInBrief[] {
  return proposed.filter(({ id, basis }) => {
    if (verdicts[id] === "rejected" || rules.some((rule) => rule.id === id)) return false;
    return verdicts[id] === "confirmed" || (basis && !rules.some((rule) => rule.basis?.quote === basis.quote));
  });
}

/** Where the shop wrote these words. The model's own account of that is not asked for. */
function basisOf(quote: string, state: GraphState, products: readonly Product[]): ProposedRule["basis"] {
  const words = normalizedWords(quote);
  const has = (text: string) => words !== "" && ` ${normalizedWords(text)} `.includes(` ${words} `);
  if ([state.description, ...state.changes].some(has)) return { quote, source: "description" };
  const notes = state.attachments.find(({ kind, text }) => kind === "notes" && has(text));
  if (notes) return { quote, source: "notes", name: notes.name };
  const product = products.find(({ name, columns }) => [name, ...columns.values()].flatMap(Object.values).some(has));
  return product ? { quote, source: "product", name: firstOf(product.name) } : null;
}
