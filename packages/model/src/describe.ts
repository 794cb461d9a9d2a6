import { type Faq, type Field, type Flow, localize, type Product, type Text } from "#engine";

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
      return common;
  }
}

export function describeFaq(flow: Flow, faq: Faq): object {
  return { faq_id: faq.id, question: written(flow, faq.question), example: faq.examples[0] };
}

export function describeProduct(flow: Flow, product: Product): object {
  return { product_id: product.id, name: written(flow, product.name) };
}
