import { distance } from "fastest-levenshtein";
import type { Faq, Product, Text } from "#engine";
import type { Place } from "../findings/finding.ts";
import { booleanOf, entriesOf, get, type Item, isBlank, isWebAddress, keyPlace, textsOf } from "../syntax/item.ts";
import { namedField, type Scope } from "./scope.ts";
import { readText, shownText, template } from "./texts.ts";

const PROSE_COLUMNS = ["summary", "usage", "warnings"];
const ADDRESS_COLUMNS = ["url", "image"];
const STANDARD_COLUMNS = ["name", ...PROSE_COLUMNS, ...ADDRESS_COLUMNS, "price"];

/** The columns that protect customers. Misspelt or translated, they would be the shop's own and silently do nothing. */
const PROTECTIVE = { warnings: ["warnings", "advertencias"], active: ["active", "activo", "ativo", "is_active"] };

const mistakenFor = (column: string) =>
  Object.entries(PROTECTIVE).find(([, names]) => names.some((name) => distance(column, name) <= 1))?.[0];

export function compileProduct(scope: Scope, id: string, record: Item): Product {
  const columns = new Map<string, Text>();
  for (const [column, item] of entriesOf(record)) {
    if (column === "id" || column === "name" || column === "active") continue;
    if (item.keyOnly) scope.report.add("schema/empty-column", keyPlace(item), { column });
    const meant = mistakenFor(column);
    if (meant && !get(record, meant)) {
      scope.report.add("schema/mistaken-column", keyPlace(item), { column, meant });
    }
    const text = PROSE_COLUMNS.includes(column) ? shownText(scope, item) : readText(item, scope.languages);
    if (!text) continue;
    if (ADDRESS_COLUMNS.includes(column) && !Object.values(text).every(isWebAddress)) {
      scope.report.add("schema/not-an-address", item.at, { key: column });
    }
    columns.set(column, text);
  }
  const name = readText(get(record, "name"), scope.languages) ?? {};
  return { id, active: readActive(scope, get(record, "active")), name, columns };
}

function readActive({ report }: Scope, item: Item | undefined): boolean {
  if (!item?.text || isBlank(item)) return true;
  const active = /^[01]$/.test(item.text) ? item.text === "1" : booleanOf(item);
  if (active === undefined) report.add("schema/active", item.at, { text: item.text });
  return active ?? false;
}

export function compileFaqs(scope: Scope, records: ReadonlyMap<string, Item>): Map<string, Faq> {
  const columns = new Set([...STANDARD_COLUMNS, ...scope.productColumns]);
  columns.delete("active");
  const verify = (name: string, at: Place) => {
    const column = /^product\.(.*)$/s.exec(name)?.[1];
    if (column === undefined) namedField(scope, name, at);
    else if (scope.productIds && !columns.has(column)) {
      scope.report.add("unknown-field/column", at, { column }, scope.report.offer(column, [...columns]));
    }
  };

  const faqs = new Map<string, Faq>();
  for (const [id, record] of records) {
    faqs.set(id, {
      id,
      question: readText(get(record, "question"), scope.languages) ?? {},
      answer: template(scope, get(record, "answer"), verify) ?? {},
      examples: textsOf(get(record, "example_message")),
    });
  }
  return faqs;
}
