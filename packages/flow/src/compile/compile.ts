import type { Product, Version } from "#engine";
import { Budget } from "../budget.ts";
import type { Skipped } from "../files/read-attached.ts";
import { type Finding, hasErrors, inFileOrder } from "../findings/finding.ts";
import { Reporter } from "../findings/report.ts";
import { catalogueIn, EXAMPLES_FILE, hashOfExport, hashSources, isKnowledge, type Sources } from "../sources.ts";
import { get, textsOf } from "../syntax/item.ts";
import { compileComputed } from "./computed.ts";
import { compileExamples } from "./examples.ts";
import { compileFaqs } from "./faqs.ts";
import { compileFields } from "./fields.ts";
import { compileFlow } from "./flow.ts";
import { joinFiles, readFlowFiles } from "./include.ts";
import { compileProducts } from "./products.ts";
import { readRecords } from "./records.ts";
import type { Scope } from "./scope.ts";
import { declareFields, yesOrNoSteps } from "./yes-or-no.ts";

export interface CompileResult {
  readonly version: Version | null;
  readonly findings: Finding[];
}

/**
 * A version that is safe to run, or the errors that prevent one. Stored versions are reopened with this alone, so a
 * check that only gates publishing belongs in `check`.
 */
export function compile(sources: Sources, tenant = "shop"): CompileResult {
  const { partial, scope } = compilePartial(sources, tenant, new Budget({ isLimited: false }));
  return resultOf(partial, scope.report.findings);
}

/** `compile` for files that have passed no `check`, and so are held to every limit on size. */
export function compileUnchecked(sources: Sources, tenant = "shop"): CompileResult {
  const { partial, scope } = compilePartial(sources, tenant, new Budget());
  return resultOf(partial, scope.report.findings);
}

/** The products of files whose flow may be broken or missing, in a version with a flow that does nothing. */
export function compileProductsOnly(sources: Sources, tenant: string): CompileResult {
  const files = Object.entries(sources).filter(([name]) => isKnowledge(name) && !name.startsWith("faq."));
  return compileUnchecked(
    { ...Object.fromEntries(files), "flows.yaml": "{ format: 1, name: x, start: x, nodes: { x: { say: x } } }" },
    tenant,
  );
}

/** The version that these files would be if the chosen products, and all their variants, were on sale. */
export function compileOnSale(sources: Sources, tenant: string, isChosen: (id: string) => boolean): Version | null {
  function onSale(product: Product): Product {
    const variants = product.variants?.map((variant) => ({ ...variant, inStock: true }));
    return isChosen(product.id) ? { ...product, active: true, inStock: true, variants } : product;
  }
  const { partial, scope } = compilePartial(sources, tenant, new Budget({ isLimited: false }), undefined, onSale);
  return resultOf(partial, scope.report.findings).version;
}

export function resultOf(partial: Version | null, findings: readonly Finding[]): CompileResult {
  return { version: hasErrors(findings) ? null : partial, findings: inFileOrder(findings) };
}

/** All that can be read from the sources, errors or not, so that the checks can report in the same pass. */
export function compilePartial(
  sources: Sources,
  tenant: string,
  budget: Budget,
  skipped?: Skipped,
  revise?: (product: Product) => Product,
): { partial: Version; scope: Scope } {
  const report = new Reporter();
  const files = readFlowFiles(sources, tenant, report, budget, skipped);
  const root = joinFiles([...(files?.values() ?? [])], report);
  const tags = textsOf(get(root, "languages")).map((tag) => tag.replace(/^[^-_]+/, (base) => base.toLowerCase()));
  const [language = "en", ...others] = new Set(tags);
  const steps = yesOrNoSteps(root);
  const fieldNames = new Set([...(get(root, "fields")?.map?.keys() ?? []), ...steps.map(([id]) => id)]);
  const scope: Scope = {
    report,
    budget,
    tenant,
    sources,
    skipped,
    files,
    pictures: new Map(),
    languages: [language, ...others],
    places: new Map(),
    rowPlaces: new Map(),
    fieldNames,
    valueNames: new Set([...fieldNames, ...(get(root, "computed")?.map?.keys() ?? [])]),
    computed: new Map(),
    fields: new Map(),
    groups: new Map(),
    nodeNames: new Set(get(root, "nodes")?.map?.keys()),
    leftOut: new Map(),
    productColumns: new Set(),
    safetyColumns: new Set(),
    usedFields: new Set(),
    shownTexts: [],
    unclassified: new Map(),
    nextEdges: new Set(),
  };

  const products = compileProducts(scope);
  scope.products = products && revise ? new Map([...products].map(([id, each]) => [id, revise(each)])) : products;
  compileFields(scope, root);
  declareFields(scope, steps, get(root, "fields"));
  compileComputed(scope, get(root, "computed"));
  const flow = compileFlow(scope, root);
  const questions = readRecords(scope, "faq");
  const knowledge = {
    products: scope.products ?? new Map(),
    exportHash: catalogueIn(sources).map((name) => hashOfExport(sources[name] ?? ""))[0],
    platform: scope.platform,
    pictures: scope.pictures,
    // Without a flow, every field that an answer shows would look unknown.
    faqs: compileFaqs(scope, (root && questions) ?? new Map()),
  };
  const taught = compileExamples(scope, knowledge.faqs, root && sources[EXAMPLES_FILE]);
  return { partial: { id: hashSources(sources), flow: { ...flow, ...taught }, knowledge }, scope };
}
