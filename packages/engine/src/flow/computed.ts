import type { Facts } from "#protocol";
import { type Unit, unitNamed } from "#text";
import { perFlow, remember } from "./cache.ts";
import { computedIn } from "./condition.ts";
import { type Field, MADE_UP, type NumberField } from "./field.ts";
import type { Flow, FlowNode } from "./flow.ts";
import { type Computed, compute, type Operand } from "./formula.ts";
import { stepTexts } from "./steps.ts";
import { type Slot, slotsOf } from "./template.ts";
import type { Text } from "./text.ts";

export const operandNamed = (flow: Flow, name: string): Operand => ({ name, computed: flow.computed?.get(name) });

/** All that a text may show. */
export const namesOf = perFlow((flow) => new Set([...flow.fields.keys(), ...(flow.computed?.keys() ?? [])]));

/** The computed values that are known. Undefined in a flow that has none. */
export function computedValues({ computed }: Flow, values: Facts): Record<string, number> | undefined {
  if (!computed) return undefined;
  const known: Record<string, number> = {};
  for (const each of computed.values()) {
    const value = compute(each, values);
    if (value !== undefined) known[each.name] = value;
  }
  return known;
}

/** Its value, unless that is unknown or negative by mistake. */
export function valueToShow(computed: Computed, values: Facts): number | undefined {
  const value = compute(computed, values);
  return value !== undefined && value < 0 && !computed.mayBeNegative ? undefined : value;
}

/** The unit that Senda can convert, if the text names one in any of its languages. */
export const unitIn = (text: Text | undefined): Unit | undefined =>
  Object.values(text ?? {}).flatMap((each) => unitNamed(each) ?? [])[0];

/** The unit of a number field or a computed value, as it was written. */
export function unitTextOf(flow: Flow, name: string): Text | undefined {
  const named = flow.computed?.get(name) ?? flow.fields.get(name);
  return named && "unit" in named ? named.unit : undefined;
}

/** Whether two versions count in the same unit. A unit that cannot be converted is taken to be only reworded. */
export function areSameUnit(a: Text | undefined, b: Text | undefined): boolean {
  const [one, other] = [unitIn(a), unitIn(b)];
  return !one || !other || one === other;
}

/** The slots of a step's texts, in every language, that show a computed value. */
export function computedSlotsAt(flow: Flow, node: FlowNode): (Slot & { computed: Computed })[] {
  if (!flow.computed) return [];
  const texts = stepTexts(flow, node).flatMap((text) => Object.values(text));
  return texts
    .flatMap((text) => slotsOf(text, namesOf(flow)))
    .flatMap((slot) => {
      const computed = flow.computed?.get(slot.name);
      return computed ? { ...slot, computed } : [];
    });
}

const shownByNode = perFlow(() => new Map<FlowNode, readonly Computed[]>());

/** The computed values that a step tells the customer, in a text, in a report or as a quantity. */
export function computedShownAt(flow: Flow, node: FlowNode): readonly Computed[] {
  if (!flow.computed) return [];
  return remember(shownByNode(flow), node, () => {
    const named = "quantity" in node && node.quantity ? [node.quantity.field] : ("report" in node && node.report) || [];
    const listed = named.flatMap((name) => flow.computed?.get(name) ?? []);
    return [...new Set([...computedSlotsAt(flow, node).map(({ computed }) => computed), ...listed])];
  });
}

/** A dose is a computed value that a `recommend` step shows. Each comes with the steps that show it. */
export const dosesOf = perFlow((flow): ReadonlyMap<Computed, readonly FlowNode[]> => {
  const doses = new Map<Computed, FlowNode[]>();
  for (const node of flow.computed ? flow.nodes.values() : [])
    for (const dose of "products" in node ? computedShownAt(flow, node) : [])
      doses.set(dose, [...(doses.get(dose) ?? []), node]);
  return doses;
});

/** The dose that `flow` gives under the same name, and in the same unit, as another version's computed value. */
export function sameDoseIn(flow: Flow, other: Computed): Computed | undefined {
  const own = flow.computed?.get(other.name);
  return own && dosesOf(flow).has(own) && areSameUnit(own.unit, other.unit) ? own : undefined;
}

/** A computed value as a number field that could be anything. */
export function asField({ name, label, unit }: Computed): NumberField {
  return { ...MADE_UP, type: "number", integer: false, name, label, unit };
}

/** The field of that name, or a computed value in the shape of one. */
export function fieldNamed(flow: Flow, name: string): Field | undefined {
  const computed = flow.computed?.get(name);
  return computed ? asField(computed) : flow.fields.get(name);
}

/** By computed value, the products whose safety rules put a limit on it. To tell such a value is to advise one of them. */
export const productsLimitedBy = perFlow((flow): ReadonlyMap<string, ReadonlySet<string>> => {
  const limited = new Map<string, Set<string>>();
  for (const { products, onlyIf } of flow.computed ? flow.safety : [])
    for (const { name } of computedIn(onlyIf))
      for (const id of products) remember(limited, name, () => new Set()).add(id);
  return limited;
});
