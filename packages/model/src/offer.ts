import { type Faq, type Field, type FlowNode, factOf, fieldsOf, type Product, type Version } from "#engine";
import { describeFaq, describeField, describeProduct } from "./describe.ts";
import { nearby } from "./nearby.ts";
import type { ReadRequest } from "./port.ts";

/** What a model may see, fill and name for one message. */
export interface Offer {
  readonly fields: Field[];
  readonly faqs: Faq[];
  readonly products: Product[];
}

/** In tokens. Each kind has its own, so that a large catalogue cannot crowd out a field. */
const BUDGET = { fields: 6_000, faqs: 4_000, products: 1_500 };

/** Guard and safety fields, and the asked one, are offered whatever they cost. The rest is offered while it fits. */
export function offer({ version, facts, asked }: ReadRequest): Offer {
  const { flow, knowledge } = version;
  const { standing, vital, costs } = catalogueOf(version);
  const nodes = nearby(flow, facts);
  const open = (field: Field) =>
    !field.onlyWhenAsked || field.name === asked?.field || factOf(facts, field.name) !== undefined;
  const fields = (names: readonly string[]) => pick(flow.fields, names).filter(open);
  const cost = (field: Field) => costs.get(field) ?? 0;

  const required = new Set([...fields(vital), ...fields(asked ? [asked.field] : []), ...standing.fields]);
  const wanted = fields([...nodes.flatMap(fieldsAt), ...Object.keys(facts), ...flow.fields.keys()]);
  const optional = wanted.filter((field) => !required.has(field));
  const room = BUDGET.fields - sum([...required], cost);
  const recommended = nodes.flatMap((node) => (node.kind === "recommend" ? node.products : []));
  return {
    fields: [...required, ...fitting(optional, room, cost)],
    faqs: standing.faqs,
    products:
      standing.products.length > 0
        ? standing.products
        : fitting(pick(knowledge.products, recommended), BUDGET.products, (it) => tokens(describeProduct(flow, it))),
  };
}

/** The part of every offer that no conversation changes, and so can open the prompt. */
export function standingOffer(version: Version): Offer {
  return catalogueOf(version).standing;
}

interface Catalogue {
  readonly standing: Offer;
  /** The fields that a guard or a safety rule reads. */
  readonly vital: readonly string[];
  readonly costs: ReadonlyMap<Field, number>;
}

const catalogues = new WeakMap<Version, Catalogue>();

function catalogueOf(version: Version): Catalogue {
  const catalogue = catalogues.get(version) ?? survey(version);
  catalogues.set(version, catalogue);
  return catalogue;
}

function survey({ flow, knowledge }: Version): Catalogue {
  const vital = [...flow.guards.map(({ when }) => when), ...flow.safety.map(({ onlyIf }) => onlyIf)].flatMap(fieldsOf);
  const costs = new Map([...flow.fields.values()].map((field) => [field, tokens(describeField(flow, field))]));
  const fieldsFit = sum([...costs.values()], (cost) => cost) <= BUDGET.fields;
  const fields = pick(flow.fields, fieldsFit ? [...vital, ...flow.fields.keys()] : vital);
  // Withdrawn products too: a question about one must reach the gate, not be answered for another product.
  const products = [...knowledge.products.values()];
  const productsFit = sum(products, (product) => tokens(describeProduct(flow, product))) <= BUDGET.products;
  const standing = {
    fields: fields.filter((field) => !field.onlyWhenAsked),
    faqs: fitting([...knowledge.faqs.values()], BUDGET.faqs, (faq) => tokens(describeFaq(flow, faq))),
    products: productsFit ? products : [],
  };
  return { standing, vital, costs };
}

function fieldsAt(node: FlowNode): string[] {
  const tested = node.edges.flatMap(({ when }) => (when ? fieldsOf(when) : []));
  return node.kind === "ask" ? [node.field, ...tested] : tested;
}

function fitting<T>(items: readonly T[], budget: number, cost: (item: T) => number): T[] {
  let room = budget;
  return items.filter((item) => {
    const price = cost(item);
    if (price > room) return false;
    room -= price;
    return true;
  });
}

function pick<T>(all: ReadonlyMap<string, T>, names: readonly string[]): T[] {
  return [...new Set(names)].flatMap((name) => all.get(name) ?? []);
}

const sum = <T>(items: readonly T[], cost: (item: T) => number) => items.reduce((n, item) => n + cost(item), 0);

/** An estimate, since every provider has its own tokenizer. Bytes keep it fair to scripts other than Latin. */
const tokens = (entry: object) => Math.ceil(Buffer.byteLength(JSON.stringify(entry)) / 3);
