import type { Faq, Product, Text } from "#engine";
import type { Place } from "../finding.ts";
import { quote } from "../report.ts";
import { booleanOf, entriesOf, get, type Item, isBlank, isWebAddress, keyPlace, textsOf } from "../syntax/item.ts";
import { type Scope, useField } from "./scope.ts";
import { readText, shownText, template } from "./texts.ts";

const PROSE_COLUMNS = ["summary", "usage", "warnings"];
const ADDRESS_COLUMNS = ["url", "image"];
const STANDARD_COLUMNS = ["name", ...PROSE_COLUMNS, ...ADDRESS_COLUMNS, "price"];

/** Near misses of the columns that protect customers. Kept as the shop's own, they would silently do nothing. */
const MISTAKEN_FOR = new Map([
  ...["warning", "warnigs", "advertencias", "advertencia"].map((typed) => [typed, "warnings"] as const),
  ...["activ", "activo", "activa", "ativo", "is_active"].map((typed) => [typed, "active"] as const),
]);

export function compileProduct(scope: Scope, id: string, record: Item): Product {
  const columns = new Map<string, Text>();
  for (const [column, item] of entriesOf(record)) {
    if (column === "id" || column === "name" || column === "active") continue;
    const meant = MISTAKEN_FOR.get(column);
    if (meant && !get(record, meant)) {
      scope.report.add(
        "schema",
        keyPlace(item),
        `The column ${quote(column)} has no effect.`,
        `Did you mean "${meant}"?`,
      );
    }
    const text = PROSE_COLUMNS.includes(column) ? shownText(scope, item) : readText(item, scope.languages);
    if (!text) continue;
    if (ADDRESS_COLUMNS.includes(column) && !Object.values(text).every(isWebAddress)) {
      scope.report.add("schema", item.at, `"${column}" must be an address that starts with https:// or http://.`);
    }
    columns.set(column, text);
  }
  const name = readText(get(record, "name"), scope.languages) ?? {};
  return { id, active: readActive(scope, get(record, "active")), name, columns };
}

function readActive({ report }: Scope, item: Item | undefined): boolean {
  if (!item?.text || isBlank(item)) return true;
  const active = /^[01]$/.test(item.text) ? item.text === "1" : booleanOf(item);
  if (active === undefined) report.add("schema", item.at, `"active" must be true or false, not ${quote(item.text)}.`);
  return active ?? false;
}

/** `products` is undefined when the catalogue cannot be read, and then no column is doubted. */
export function compileFaqs(scope: Scope, records: ReadonlyMap<string, Item>, products?: ReadonlyMap<string, Item>) {
  const columns = new Set([
    ...STANDARD_COLUMNS,
    ...[...(products?.values() ?? [])].flatMap(({ map }) => [...(map?.keys() ?? [])]),
  ]);
  columns.delete("active");
  const verify = (name: string, at: Place) => {
    const column = /^product\.(.*)$/s.exec(name)?.[1];
    if (column === undefined) useField(scope, name, at);
    else if (products && !columns.has(column)) {
      const hint = scope.report.offer(column, [...columns]);
      scope.report.add("unknown-field", at, `No product has a column called ${quote(column)}.`, hint);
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
