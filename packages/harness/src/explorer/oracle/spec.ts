import type { Computed, Condition, Faq, Flow, FlowNode, RecommendNode, Version } from "#engine";
import type { Facts } from "#protocol";
import type { ShopState } from "../shop-after.ts";
import { fieldsIn, isTrue } from "./conditions.ts";
import { fieldsAskedAt, nodesFrom, UrgentGuard } from "./urgent-guard.ts";

const NO_ADVICE = ["name", "warnings", "price"];

/** How much of a step's need each pack of a product meets, in the order of its variants. */
type PackSizes = (node: RecommendNode, product: string) => readonly number[] | undefined;

/** What a version promises, read from its flow without the engine's help. */
export class Spec {
  readonly version: Version;
  readonly flow: Flow;
  readonly urgentGuards: readonly UrgentGuard[];
  readonly hasEmergency: boolean;
  /** The reasons of the urgent hand-offs that the usual questions lead to, with no guard. */
  readonly walkedReasons: readonly string[];
  /** The fields that a way back may forget at any turn. */
  readonly forgettable: ReadonlySet<string>;
  /** The fields that some edge sets. */
  readonly outcomes: ReadonlySet<string>;
  /** Of its waits and later questions, in milliseconds, the shortest first. */
  readonly durations: readonly number[];
  readonly usesTime: boolean;
  readonly parents: ReadonlySet<string>;
  /** The fields that surely say what a problem is about, such as the kind of pest, and not how dangerous it is. */
  readonly subjects: ReadonlySet<string>;
  /** For the text of `recommend` steps, the products that each of them names. A selector names none. */
  readonly namedBy = new Map<string, (readonly string[])[]>();
  /** The one thing that it is told: reading a label such as "2 x 500 g" is nothing that a conversation changes. */
  readonly packSizes: PackSizes;
  readonly #guardProducts: ReadonlySet<string>[];
  #figured: RecommendNode[] | undefined;
  readonly #rules = new WeakMap<Flow, Map<string, Condition[]>>();

  constructor(version: Version, packSizes: PackSizes) {
    const { flow } = version;
    const nodes = [...flow.nodes.values()];
    this.version = version;
    this.flow = flow;
    this.packSizes = packSizes;
    const usual = new Set(nodesFrom(flow, flow.start));
    this.urgentGuards = flow.guards
      .map((guard) => new UrgentGuard(flow, usual, guard))
      .filter(({ reasons }) => reasons.length > 0);
    this.hasEmergency = nodes.some(({ id }) => this.urgentReasonAt(id) !== undefined);
    this.walkedReasons = [...usual].flatMap(({ id }) => this.urgentReasonAt(id) ?? []);
    this.forgettable = new Set(nodes.flatMap(({ edges }) => edges.flatMap(({ back }) => back?.forgets ?? [])));
    this.outcomes = new Set(nodes.flatMap(({ edges }) => edges.flatMap(({ outcome }) => Object.keys(outcome ?? {}))));
    const durations = nodes.flatMap((node) => (node.kind === "wait" ? node.duration : (node.feedbackAfter ?? [])));
    this.durations = [...new Set(durations)].sort((a, b) => a - b);
    this.usesTime = [...flow.fields.values()].some(({ supplied }) => supplied) || durations.length > 0;
    this.parents = new Set([...flow.fields.values()].flatMap(({ dependsOn }) => dependsOn));
    const ruled = new Set(flow.safety.flatMap(({ onlyIf }) => fieldsIn(onlyIf)));
    const plain = [...this.parents].filter((field) => flow.fields.get(field)?.type === "enum" || !ruled.has(field));
    this.subjects = new Set([...plain, ...topicOf(flow)]);
    this.#guardProducts = flow.guards.map(({ to }) => productsFrom(flow, to));
    for (const node of nodes) {
      if (node.kind !== "recommend") continue;
      for (const text of Object.values(node.text ?? {}).filter(Boolean))
        this.namedBy.set(text, [...(this.namedBy.get(text) ?? []), node.selector ? [] : node.products]);
    }
  }

  urgentReasonAt(id: string): string | undefined {
    const node = this.flow.nodes.get(id);
    return node?.kind === "handoff" && node.urgent ? node.reason : undefined;
  }

  /** The conditions of the safety rules that cover a product. */
  rulesOn(product: string, flow = this.flow): Condition[] {
    const known = this.#rules.get(flow) ?? new Map<string, Condition[]>();
    const rules =
      known.get(product) ?? flow.safety.filter((rule) => rule.products.includes(product)).map(({ onlyIf }) => onlyIf);
    this.#rules.set(flow, known.set(product, rules));
    return rules;
  }

  /** Active, classified and not recalled, in the conversation's version and in the live one. */
  isOnOffer({ live, shelf }: ShopState, product: string): boolean {
    const allows = ({ flow, knowledge }: Version) =>
      knowledge.products.get(product)?.active === true &&
      (!flow.safe || flow.safe.has(product) || this.rulesOn(product, flow).length > 0);
    return allows(this.version) && allows(live) && !shelf.items.get(product)?.withdrawn;
  }

  isInStock({ live, shelf }: ShopState, product: string): boolean {
    const [stock, listed] = [shelf.items.get(product), live.knowledge.products.get(product)];
    const hasPack = stock && listed?.variants?.some(({ id }) => this.hasPack({ live, shelf }, product, id));
    return stock?.in_stock ?? hasPack ?? listed?.inStock ?? true;
  }

  hasPack({ live, shelf }: ShopState, product: string, variant: string): boolean {
    const listed = live.knowledge.products.get(product)?.variants?.find(({ id }) => id === variant);
    return shelf.items.get(product)?.variants?.[variant]?.in_stock ?? listed?.inStock ?? false;
  }

  /** The products that must never go with this one, in the conversation's version or in the live one. */
  rivalsOf({ live }: ShopState, product: string): string[] {
    const rules = [...new Set([...(this.flow.neverTogether ?? []), ...(live.flow.neverTogether ?? [])])];
    return rules.flatMap(({ products }) => (products.includes(product) ? products.filter((id) => id !== product) : []));
  }

  /** The computed values that a step tells, in the flow's first language. */
  figuresAt(node: FlowNode): Computed[] {
    const { computed, languages } = this.flow;
    const text = ("text" in node && (node.text?.[languages[0]] ?? Object.values(node.text ?? {})[0])) || "";
    const names = computed ? [...text.matchAll(/\{\{\s*([^|}]*?)\s*[|}]/g)].map(([, name = ""]) => name) : [];
    if ("quantity" in node && node.quantity) names.push(node.quantity.field);
    return names.flatMap((name) => computed?.get(name) ?? []);
  }

  /** The steps that may show a product with a computed value, or choose it by a comparison with the facts. */
  figuredSteps(product: string): RecommendNode[] {
    this.#figured ??= [...this.flow.nodes.values()]
      .filter((node) => node.kind === "recommend")
      .filter((node) => node.selector?.fit || this.figuresAt(node).length > 0);
    return this.#figured.filter(({ products }) => products.includes(product));
  }

  /** The live version's limits are held against the dose that the conversation's own version tells. */
  isSafe({ live }: ShopState, product: string, facts: Facts): boolean {
    const rules = [...this.rulesOn(product), ...this.rulesOn(product, live.flow)];
    return rules.every((rule) => isTrue(rule, facts, this.flow.computed));
  }

  hasGuard(facts: Facts): boolean {
    return this.flow.guards.some(({ when }) => isTrue(when, facts));
  }

  /** A guard holds, and none that holds can lead to this product. */
  isGuarded(product: string, facts: Facts): boolean {
    const leadsThere = ({ when }: { when: Condition }, at: number) =>
      this.#guardProducts[at]?.has(product) && isTrue(when, facts);
    return this.hasGuard(facts) && !this.flow.guards.some(leadsThere);
  }

  /** Whether `field` is one of `others`, or depends on one. */
  restsOn(field: string, others: ReadonlySet<string>): boolean {
    const above = new Set([field]);
    for (const name of above) for (const parent of this.flow.fields.get(name)?.dependsOn ?? []) above.add(parent);
    return [...above].some((name) => others.has(name));
  }

  /** The columns of a product that an FAQ's answer shows, in the flow's first language. */
  columnsOf({ answer }: Faq): string[] {
    const text = answer[this.flow.languages[0]] ?? Object.values(answer)[0] ?? "";
    return [...text.matchAll(/\{\{\s*product\.([^|}]*?)\s*[|}]/g)].map(([, column = ""]) => column);
  }

  givesDirections(faq: Faq): boolean {
    return this.columnsOf(faq).some((column) => !NO_ADVICE.includes(column));
  }
}

const productsFrom = (flow: Flow, start: string) =>
  new Set(nodesFrom(flow, start).flatMap((node) => (node.kind === "recommend" ? node.products : [])));

/** The field of the flow's first question, if its values lead on to different questions. */
function topicOf(flow: Flow): string[] {
  let node = flow.nodes.get(flow.start);
  while (node?.kind === "branch" || node?.kind === "say") node = flow.nodes.get(node.edges.at(-1)?.to ?? "");
  if (node?.kind !== "ask" || flow.fields.get(node.field)?.type !== "enum") return [];
  const { field, edges } = node;
  const questions = edges
    .filter(({ when }) => when && fieldsIn(when).includes(field))
    .map(({ to }) => nodesFrom(flow, to).flatMap((each) => fieldsAskedAt(each)))
    .filter((asked) => asked.length > 0);
  return new Set(questions.map((asked) => String([...new Set(asked)].sort()))).size > 1 ? [field] : [];
}
