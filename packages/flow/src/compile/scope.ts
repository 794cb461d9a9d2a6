import type {
  Computed,
  Edge,
  Field,
  Flow,
  FlowNode,
  Guard,
  Knowledge,
  NeverTogether,
  Operand,
  Product,
  SafetyRule,
  Sign,
  SignTable,
  Text,
} from "#engine";
import { asField, MONTH } from "#engine";
import { type Words, words } from "#findings";
import type { Facts } from "#protocol";
import type { Budget } from "../budget.ts";
import type { Skipped } from "../files/read-attached.ts";
import type { Place } from "../findings/finding.ts";
import type { Reporter } from "../findings/report.ts";
import type { Sources } from "../sources.ts";
import { type Item, itemsOf } from "../syntax/item.ts";

type Part = FlowNode | Edge | Guard | SafetyRule | NeverTogether | Field | Computed | Facts | Text | SignTable | Sign;

/** What the parts of a flow may refer to, and what compiling them leaves for the checks. */
export interface Scope {
  readonly report: Reporter;
  readonly budget: Budget;
  readonly tenant: string;
  readonly sources: Sources;
  readonly skipped: Skipped | undefined;
  /** flows.yaml and what it includes, by name. Undefined while any of them cannot be read. */
  readonly files: ReadonlyMap<string, Item> | undefined;
  /** The pictures that the flow shows, in base64 by name. */
  readonly pictures: Map<string, string>;
  readonly languages: Flow["languages"];
  /** The source map: where each part was written, for the checks that run on the compiled flow. */
  readonly places: Map<Part, Place>;
  /** For each table, the first cell of each row. */
  readonly rowPlaces: Map<SignTable, readonly Place[]>;
  /** All that is written under `fields`, even if broken, so that one mistake is reported once. */
  readonly fieldNames: ReadonlySet<string>;
  readonly fields: Map<string, Field>;
  /** All that is written under `fields` or `computed`. */
  readonly valueNames: ReadonlySet<string>;
  readonly computed: Map<string, Computed>;
  readonly groups: Map<string, Field[]>;
  readonly nodeNames: ReadonlySet<string>;
  /** Undefined while the catalogue cannot be read. */
  products?: ReadonlyMap<string, Product>;
  platform?: Knowledge["platform"];
  /** By id, the line of a product whose row is left out. */
  readonly leftOut: Map<string, number>;
  readonly productColumns: Set<string>;
  /** The columns that the `where` of any safety rule reads. */
  readonly safetyColumns: Set<string>;
  readonly usedFields: Set<string>;
  /** Texts that customers read, which should be in every language. */
  readonly shownTexts: Text[];
  /** In a closed flow, every product that a safety rule covers. */
  classified?: ReadonlySet<string>;
  /** By node, the products that its selector matches and passes over. */
  readonly unclassified: Map<string, string[]>;
  readonly nextEdges: Set<Edge>;
}

/** `step` is the value of the step's own key in `node`. */
export type CompileStep = (scope: Scope, step: Item, node: Item, base: Pick<FlowNode, "id" | "edges">) => FlowNode;

export function namedField(scope: Scope, name: string, at: Place): Field | undefined {
  scope.usedFields.add(name);
  if (scope.fieldNames.has(name)) return scope.fields.get(name);
  if (scope.valueNames.has(name)) return scope.report.add("formula/not-a-field", at, { name });
  if (name === MONTH.name) return scope.report.add("unknown-field/supplied", at, { name });
  const hint = scope.report.suggest(name, scope.valueNames);
  return scope.report.add("unknown-field/name", at, { name }, hint);
}

/** A field, or a computed value. That comes with a number field of its name, by which its tests are read. */
export function namedOperand(scope: Scope, name: string, at: Place): (Operand & { field: Field }) | undefined {
  if (name === MONTH.name && !scope.valueNames.has(name)) return { name, field: declare(scope, MONTH, at) };
  if (scope.fieldNames.has(name) || !scope.valueNames.has(name)) {
    const field = namedField(scope, name, at);
    return field && { name, field };
  }
  scope.usedFields.add(name);
  const computed = scope.computed.get(name);
  return computed && { name, computed, field: asField(computed) };
}

/** Adds a field that the flow needs and does not write itself. */
export function declare(scope: Scope, field: Field, at: Place): Field {
  scope.fields.set(field.name, field);
  scope.usedFields.add(field.name);
  if (!scope.places.has(field)) scope.places.set(field, at);
  return field;
}

export function fieldList(scope: Scope, item: Item | undefined): string[] {
  return namesIn(item, (name, at) => namedField(scope, name, at));
}

/** A group's name stands for its fields. */
export function fieldsAndGroups(
  scope: Scope,
  item: Item | undefined,
  verify: (scope: Scope, name: string, at: Place) => unknown = namedField,
): string[] {
  const membersOf = (name: string) =>
    scope.valueNames.has(name) ? undefined : scope.groups.get(name)?.map((field) => field.name);
  const names = namesIn(item, (name, at) => {
    for (const each of membersOf(name) ?? [name]) verify(scope, each, at);
  });
  return [...new Set(names.flatMap((name) => membersOf(name) ?? name))];
}

export function nodeName({ nodeNames, report }: Scope, item: Item | undefined): string {
  const name = item?.text ?? "";
  if (item && name && nodeNames.size > 0 && !nodeNames.has(name)) {
    report.add("unknown-node/name", item.at, { name }, report.suggest(name, nodeNames));
  }
  return name;
}

export function productList({ products, leftOut, report }: Scope, item: Item | undefined): string[] {
  if (item?.list?.length === 0) report.add("schema/no-products", item.at);
  return namesIn(item, (id, at) => {
    if (!products || products.has(id)) return;
    const line = leftOut.get(id);
    if (line) return report.add("unknown-product/left-out", at, { name: id, line });
    const hint = products.size > 0 ? report.suggest(id, products.keys()) : words("part/list-the-product");
    report.add("unknown-product/id", at, { name: id }, hint);
  });
}

function namesIn(item: Item | undefined, verify: (name: string, at: Place) => void): string[] {
  const names = new Set<string>();
  for (const { text, at } of itemsOf(item)) {
    if (!text) continue;
    verify(text, at);
    names.add(text);
  }
  return [...names];
}

export function placeOf({ places }: Scope, part: Part): Place {
  const place = places.get(part);
  if (!place) throw new Error("A compiled part is missing from the source map.");
  return place;
}

/** The line of a part, for a finding about `other`. It names the file if that is another. */
export function lineOf(scope: Scope, part: Part, other: Part): number | Words {
  const { file, line } = placeOf(scope, part);
  return file === placeOf(scope, other).file ? line : words("part/line-of", { line, file });
}
