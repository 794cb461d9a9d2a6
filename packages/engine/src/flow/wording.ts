import type { Facts, Measure, Message, Snapshot, Value } from "#protocol";
import { monthInWords, writeNumber } from "#text";
import { factOf, UNSURE } from "../facts.ts";
import { namesOf, valueToShow } from "./computed.ts";
import type { Field } from "./field.ts";
import type { Flow, FlowNode } from "./flow.ts";
import type { Computed } from "./formula.ts";
import { saidFor } from "./measures.ts";
import { PHRASES, type Phrase } from "./phrases.ts";
import { isContact, restsOnTask } from "./steps.ts";
import { type Filled, fill, type LookUp, placeholders, type Slot } from "./template.ts";
import { localize, type Text, translation } from "./text.ts";
import { isMonth } from "./time.ts";
import { workingsOf } from "./workings.ts";

type Slots = Readonly<Record<string, string>>;

/** "I don't know" makes no sense for the customer's own name or for a photo, so those have their own phrases. */
const unsureLabelOf = (flow: Flow, { name, type }: Field) =>
  type === "photo" ? "no_photo" : isContact(flow, name) ? "skip" : "unsure";

/** Puts a flow's texts, stock phrases and values into one customer's language. */
export class Wording {
  readonly flow: Flow;
  readonly language: string;
  /** What this customer said in other units. */
  readonly measures: Snapshot["measures"];
  /** The doses that this customer must not be told now. */
  readonly withheld: readonly Computed[];

  constructor(flow: Flow, language: string, measures?: Snapshot["measures"], withheld: readonly Computed[] = []) {
    this.flow = flow;
    this.language = language;
    this.measures = measures;
    this.withheld = withheld;
  }

  /** A computed value, if the customer may be told it. */
  valueToTell(computed: Computed, values: Facts): number | undefined {
    return this.withheld.includes(computed) ? undefined : valueToShow(computed, values);
  }

  plain(text: Text): string {
    return localize(text, this.language);
  }

  /** A staff-written text, with each `{{ field }}` replaced by its value in words. */
  filled(text: Text, values: Facts): Filled {
    return fill(this.plain(text), (slot) => this.slot(slot, values), namesOf(this.flow));
  }

  slot({ name, fallback, inCode }: Slot, values: Facts): ReturnType<LookUp> {
    if (inCode && !namesOf(this.flow).has(name)) return undefined;
    const computed = this.flow.computed?.get(name);
    const value = (computed ? this.valueToTell(computed, values) : factOf(values, name)) ?? UNSURE;
    if (value === UNSURE && fallback !== undefined) return { own: fallback };
    return inCode && typeof value === "number" ? String(value) : this.fact(name, values);
  }

  pictureOf({ image, alt }: FlowNode): Pick<Message, "image" | "alt"> {
    return image === undefined ? {} : { image, alt: alt && this.plain(alt) };
  }

  /** The value of a field, or a computed one, in words. */
  fact(name: string, values: Facts): string {
    const computed = this.flow.computed?.get(name);
    if (computed) {
      if (this.withheld.includes(computed)) return this.phrase("dose_withheld").text;
      const value = valueToShow(computed, values);
      return value === undefined ? this.phrase("not_worked_out").text : this.figure(computed, value);
    }
    const field = this.flow.fields.get(name);
    const value = factOf(values, name);
    return field && value !== undefined ? this.value(field, value) : "";
  }

  /** To two decimals, or to four digits where that is finer. Its own `round` may ask for more. */
  figure({ unit, round }: Computed, value: number): string {
    const shown = round ? value : Number(Math.abs(value) >= 10 ? value.toFixed(2) : value.toPrecision(4));
    return writeNumber(shown, this.language) + (unit ? ` ${this.plain(unit)}` : "");
  }

  value(field: Field, value: Value): string {
    if (value === UNSURE) return this.phrase(unsureLabelOf(this.flow, field)).text;
    if (field.type === "photo") return this.phrase("photo_sent").text;
    if (field.type === "boolean" && field.tried) return this.phrase(value ? "worked" : "failed").text;
    if (typeof value === "boolean") return this.phrase(value ? "yes" : "no").text;
    if (typeof value === "object") {
      return value.map((item) => this.value(field, item)).join(", ") || this.phrase("none").text;
    }
    if (isMonth(field)) return monthInWords(Number(value), this.language);
    if (field.type === "number") {
      const figures = typeof value === "number" ? writeNumber(value, this.language) : value;
      return field.unit ? `${figures} ${this.plain(field.unit)}` : figures;
    }
    const choice = "values" in field ? field.values.get(String(value)) : undefined;
    return choice ? this.plain(choice.label) : String(value);
  }

  measure({ amount, unit }: Measure): string {
    return `${writeNumber(amount, this.language)} ${unit}`;
  }

  /** A value as the customer's answer. One that was given in another unit shows both: "15,000 gal (56,781 L)". */
  answer(field: Field, value: Value, said = saidFor(field, value, this.measures)): string {
    return said ? `${this.measure(said)} (${this.value(field, value)})` : this.value(field, value);
  }

  /** An override in another language gives way to the stock phrase in the customer's own. */
  phrase(name: Phrase, slots: Slots = {}): Filled {
    const override = this.flow.phrases.get(name);
    const template =
      (override && translation(override, this.language)) ??
      translation(PHRASES[name], this.language) ??
      this.plain(override ?? PHRASES[name]);
    return fill(template, ({ name }) => factOf(slots, name) ?? "");
  }

  notice(name: Phrase, slots?: Slots, extra?: Partial<Message>): Message {
    return { role: "bot", kind: "notice", code: name, ...this.phrase(name, slots), ...extra };
  }

  /** A notice that lists fields by their labels. */
  about(name: Phrase, fields: readonly string[]): Message {
    const labels = fields.map((field) => this.plain(this.flow.fields.get(field)?.label ?? { und: field }));
    return this.notice(name, { labels: labels.join(", ") }, { field: fields[0] });
  }

  /** `need` is what the message's packs were counted from. */
  say(text: Text, values: Facts, extra?: Partial<Message>, need?: string): Message {
    const message: Message = { role: "bot", kind: "text", ...this.filled(text, values), ...extra };
    if (!this.flow.computed) return message;
    const shown = [
      ...placeholders(this.plain(text), namesOf(this.flow)),
      ...(need && !restsOnTask(this.flow, need) ? [need] : []),
    ];
    const workings = workingsOf(this, shown, values);
    return workings.length > 0 ? Object.assign(message, { workings }) : message;
  }
}
