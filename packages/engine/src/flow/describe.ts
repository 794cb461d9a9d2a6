import { fieldsIn } from "./condition.ts";
import type { Field } from "./field.ts";
import type { Flow } from "./flow.ts";
import type { Faq, Product } from "./knowledge.ts";
import { isCustomers } from "./steps.ts";
import { localize, type Text } from "./text.ts";

/** In tokens. Each kind has its own, so that a large catalogue cannot crowd out a field. */
export const PROMPT_BUDGET = { fields: 6_000, faqs: 16_000, products: 1_500, examples: 4_000 };

const utf8 = new TextEncoder();

/** An estimate, since every provider has its own tokenizer. Bytes keep it fair to scripts other than Latin. */
export const tokensOf = (entry: object) => Math.ceil(utf8.encode(JSON.stringify(entry)).length / 3);

/** The customer's fields that a guard or a safety rule reads. */
export function guardAndSafetyFields(flow: Flow): Field[] {
  const names = [...flow.guards.map(({ when }) => when), ...flow.safety.map(({ onlyIf }) => onlyIf)].flatMap(fieldsIn);
  return [...new Set(names)].flatMap((name) => flow.fields.get(name) ?? []).filter((field) => isSayable(flow, field));
}

/** Whether a customer's words can fill it. No model is told of any other field. */
export const isSayable = (flow: Flow, { name, type }: Field) => type !== "photo" && isCustomers(flow, name);

// Always the flow's first language, so that all of a tenant's customers share one cached prompt.
const written = (flow: Flow, text: Text | undefined) => text && localize(text, flow.languages[0]);

/** A field as a model reads it. */
export function describeField(flow: Flow, field: Field): object {
  const common = {
    field: field.name,
    type: field.type,
    label: written(flow, field.label),
    description: written(flow, field.description),
  };
  switch (field.type) {
    case "enum":
    case "list": {
      const values = [...field.values].map(([value, { label, means }]) => ({
        value,
        label: written(flow, label),
        means: written(flow, means),
      }));
      return { ...common, values };
    }
    case "number":
      // No range: a model that knows it clamps or drops the number, and the customer is never told what fits.
      return { ...common, unit: written(flow, field.unit) };
    case "text":
      return { ...common, format: field.format };
    case "boolean":
    case "photo":
      return common;
  }
}

export function describeFaq(flow: Flow, faq: Faq): object {
  return { faq_id: faq.id, question: written(flow, faq.question), example: faq.examples[0] };
}

export function describeProduct(flow: Flow, product: Product): object {
  return { product_id: product.id, name: written(flow, product.name) };
}
