import { type Example, type Faq, MESSAGE_LENGTH, type NearMiss, type RouteExample } from "#engine";
import { Route } from "#protocol";
import { Report } from "../findings/report.ts";
import { EXAMPLES_FILE, pathOf } from "../sources.ts";
import { entriesOf, type Item, isBlank, itemsOf, keyPlace } from "../syntax/item.ts";
import { parseSource } from "../syntax/parse-source.ts";
import type { Scope } from "./scope.ts";
import { readScalar } from "./values.ts";

/** The keys of examples.yaml that name neither a field nor a value. */
export const EXAMPLE_KEYS = { nothing: "(nothing)", faq: "(faq)", route: "(route)" } as const;

const TAUGHT_ROUTES = Route.exclude(["diagnose", "faq"]).options;

interface Taught {
  readonly examples: Example[];
  readonly nearMisses: NearMiss[];
  readonly routeExamples: RouteExample[];
}

/** Examples only help a model to read, so one that no longer fits the flow is left out with a warning. */
export function compileExamples(
  scope: Scope,
  faqs: ReadonlyMap<string, Faq>,
  source: string | undefined,
  tenant: string,
): Taught {
  const taught: Taught = { examples: [], nearMisses: [], routeExamples: [] };
  if (source === undefined) return taught;
  const report = new Report("ignored-example");
  const root = parseSource(pathOf(EXAMPLES_FILE, tenant), source, report);
  for (const [name, block] of blockOf(root, "ignored-example/not-fields", report)) {
    if (name === EXAMPLE_KEYS.nothing) taught.nearMisses.push(...messagesOf(block, report));
    else if (name === EXAMPLE_KEYS.faq) taught.routeExamples.push(...questionsOf(faqs, block, report));
    else if (name === EXAMPLE_KEYS.route) taught.routeExamples.push(...requestsOf(block, report));
    else addField(taught, scope, name, block, report);
  }
  scope.report.findings.push(...report.findings);
  return taught;
}

function addField({ examples, nearMisses }: Taught, scope: Scope, name: string, values: Item, report: Report): void {
  const field = scope.fields.get(name);
  if (!field || field.type === "text" || field.type === "photo") {
    if (field) report.add("ignored-example/text-field", keyPlace(values), { name });
    else report.add("unknown-field/name", keyPlace(values), { name }, report.suggest(name, scope.fieldNames));
    return;
  }
  for (const [key, list] of blockOf(values, "ignored-example/not-values", report)) {
    const isNearMiss = key === EXAMPLE_KEYS.nothing;
    const value = isNearMiss ? undefined : readScalar(field, { text: key, at: keyPlace(list) }, report);
    for (const { text } of messagesOf(list, report)) {
      if (isNearMiss) nearMisses.push({ field: name, text });
      else if (value !== undefined) examples.push({ field: name, value, text });
    }
  }
}

function questionsOf(faqs: ReadonlyMap<string, Faq>, block: Item, report: Report): RouteExample[] {
  return blockOf(block, "ignored-example/not-values", report).flatMap(([name, list]): RouteExample[] => {
    if (name === EXAMPLE_KEYS.nothing) return messagesOf(list, report).map((it) => ({ ...it, route: "faq" }));
    if (faqs.has(name)) return messagesOf(list, report).map((it) => ({ ...it, route: "faq", faq: name }));
    report.add("ignored-example/unknown-faq", keyPlace(list), { name }, report.suggest(name, new Set(faqs.keys())));
    return [];
  });
}

function requestsOf(block: Item, report: Report): RouteExample[] {
  return blockOf(block, "ignored-example/not-values", report).flatMap(([name, list]) => {
    const route = TAUGHT_ROUTES.find((known) => known === name);
    if (route) return messagesOf(list, report).map((it) => ({ ...it, route }));
    report.add("ignored-example/unknown-route", keyPlace(list), { name }, report.offer(name, TAUGHT_ROUTES));
    return [];
  });
}

function messagesOf(list: Item, report: Report): { text: string }[] {
  return (list.map ? [list] : itemsOf(list)).flatMap((message) => {
    const text = message.text?.trim() ?? "";
    if (message.text === undefined) {
      report.add("ignored-example/not-a-text", message.at);
    } else if (text.length > MESSAGE_LENGTH) {
      report.add("ignored-example/too-long", message.at, { limit: MESSAGE_LENGTH });
    } else if (!isBlank(message) && text !== "") return [{ text }];
    return [];
  });
}

function blockOf(
  item: Item | undefined,
  otherwise: `ignored-example/not-${"fields" | "values"}`,
  report: Report,
): [string, Item][] {
  if (item && !item.map && !isBlank(item)) report.add(otherwise, item.at);
  return entriesOf(item);
}
