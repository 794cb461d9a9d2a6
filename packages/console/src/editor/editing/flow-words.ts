import {
  answeredAt,
  type Data,
  FlowLabels,
  FormulaLabels,
  getIn,
  isDict,
  isMonth,
  marksIn,
  namesOf,
  nodesOf,
  type Path,
  type Project,
  parseDuration,
  rulesOf,
  same,
  signsOf,
  sizeOf,
  splitCondition,
  stepKindOf,
  textOf,
  toYaml,
  typeOf,
  type Way,
} from "#edit";
import { writeNumber } from "#text";
import type { Strings } from "./strings.ts";
import { isNested, readRow } from "./test-row.ts";

/** What a condition is about: what a customer has said, or a product's columns. */
export type About = "facts" | "products";

interface Options {
  readonly language: string;
  readonly t: Strings;
  headingOf(column: string): string;
  readonly products: ReadonlyMap<string, { readonly name: string }>;
}

/** A flow in sentences, for the console's reader. */
export class FlowWords extends FlowLabels {
  readonly #project: Project;
  readonly #options: Options;
  /** A page of a wide table has thousands of cells, and few different ones. */
  readonly #cells = new Map<string, string>();
  #formulas: FormulaLabels | undefined;

  constructor(project: Project, options: Options) {
    super(project, options.language);
    [this.#project, this.#options] = [project, options];
  }

  get formulas(): FormulaLabels {
    this.#formulas ??= new FormulaLabels(this.#project, this);
    return this.#formulas;
  }

  /** A number comes with its unit. */
  override value(field: string, written: string): string {
    const isNumber =
      typeOf(this.#project, field) === "number" && !isMonth(this.#project, field) && Number.isFinite(Number(written));
    if (!isNumber) return super.value(field, written);
    return `${writeNumber(Number(written), this.#options.language)} ${this.unit(field)}`.trim();
  }

  step(id: string): string {
    const data = nodesOf(this.#project).get(id)?.data;
    if (!data) return id;
    const { kinds, byFacts } = this.#options.t;
    if (data.has("recommend")) return this.products(data.get("recommend"));
    if (data.has("identify")) return this.field(answeredAt(data) ?? "");
    if (data.has("wait")) return this.#options.t.waitFor(this.duration(data.get("wait")));
    const [first] = stepKindOf(data) === "branch" ? splitCondition(getIn(data, ["edges", 0, "when"])).parts : [];
    const tested = first && readRow(first)?.subject;
    return this.node(id) || (tested ? byFacts(this.field(tested)) : kinds[stepKindOf(data)]);
  }

  part(kind: string, id: string): string {
    if (kind === "node") return this.step(id);
    if (kind === "row") return this.value(...(id.split("\n") as [string, string]));
    return kind === "table" || kind === "field" || kind === "computed" ? this.field(id) : id;
  }

  duration(data: Data | undefined): string {
    const { amount, unit } = parseDuration(textOf(data)) ?? {};
    const style = { style: "unit", unit, unitDisplay: "long" } as const;
    return amount === undefined ? (textOf(data) ?? "") : amount.toLocaleString(this.#options.language, style);
  }

  /** A row of the table in `file`. */
  row(file: string, row: string): string {
    return this.value(signsOf(this.#project.get(file)).identifies, row.trim());
  }

  /** What is rare is in brackets. */
  cell(sign: string, cell: string): string {
    const key = `${sign}\n${cell}`;
    const texts = () =>
      marksIn(cell).map(({ text, isRare }) => {
        const words = this.value(sign, text).replace(/(?<=\d)\.\.(?=-?\d)/, " – ");
        return isRare ? `(${words})` : words;
      });
    if (!this.#cells.has(key)) this.#cells.set(key, texts().join(", "));
    return this.#cells.get(key) ?? "";
  }

  values(field: string, value: unknown): string {
    return [value]
      .flat()
      .map((each) => this.value(field, String(each)))
      .join(", ");
  }

  dataAt(path: Path): Data | undefined {
    return getIn(this.#project, path);
  }

  product(id: string): string {
    return this.#options.products.get(id)?.name ?? id;
  }

  products(chosen: Data | undefined): string {
    const where = getIn(chosen, ["where"]);
    const named = namesOf(isDict(chosen) ? (chosen.get("products") ?? chosen.get("never_together")) : chosen).map(
      (id) => this.product(id),
    );
    const isRule = isDict(chosen) && (chosen.has("only_if") || chosen.has("safe"));
    // The rule goes on to say what its class means.
    if (isRule && named.length === 0 && sizeOf(where) === 1 && textOf(getIn(where, ["safety"])))
      return this.#options.t.classes.products;
    return [...named, ...(where ? [this.#options.t.productsWhere(this.condition(where, "products"))] : [])].join(", ");
  }

  subject(name: string, about: About): string {
    return about === "facts" ? this.field(name) : this.#options.headingOf(name);
  }

  operand(subject: string, value: string, about: About): string {
    if (about === "facts") return this.value(subject, value);
    if (subject === "safety") return this.safetyClass(value);
    return subject === "id" ? this.product(value) : value;
  }

  /** The names that classifying has written into the products' `safety` column. */
  safetyClasses(): string[] {
    return [...new Set(rulesOf(this.#project).flatMap(({ data }) => namesOf(getIn(data, ["where", "safety"]))))];
  }

  /** Such a name as what its rule asks. */
  safetyClass(name: string): string {
    const { t } = this.#options;
    const rule = rulesOf(this.#project).find(({ data }) => getIn(data, ["where", "safety"]) === name)?.data;
    if (!rule) return /^(safe$|if_)/.test(name) ? t.classes.none : name;
    return rule.has("only_if") ? t.classes.onlyIf(this.condition(rule.get("only_if"))) : t.classes.safe;
  }

  /** A test on the field that is `asked` is shown as its answer alone. */
  condition(when: Data | undefined, about: About = "facts", asked?: string): string {
    const { t } = this.#options;
    const { mode, parts } = splitCondition(when);
    const texts = parts.map((part) => {
      const row = readRow(part);
      if (!row) return isNested(part) ? `(${this.condition(part, about)})` : toYaml(part).trim();
      if (row.other !== undefined)
        return `${this.subject(row.subject, about)} ${t.tests[row.test]} [${this.field(row.other)}]`;
      const values = row.values
        .map((value) => this.operand(row.subject, value, about))
        .join(` ${t.joins[row.test === "has" ? "all" : "any"]} `);
      const isAnswer = row.subject === asked && row.test === "is";
      return isAnswer ? values : `${this.subject(row.subject, about)} ${t.tests[row.test]} ${values}`.trim();
    });
    return texts.join(` ${t.joins[mode]} `);
  }

  way({ kind, from, when, laps }: Way): string {
    const { t } = this.#options;
    const node = nodesOf(this.#project).get(from ?? "")?.data;
    const asked = answeredAt(node);
    if (node?.has("identify") && !laps && same(when, new Map([[asked ?? "", "unsure"]]))) return t.undecided;
    if (kind === "then") return t.spent;
    const words = when
      ? this.condition(when, "facts", asked)
      : t.ways[kind === "next" && node?.has("ask") ? "anyAnswer" : kind];
    return laps ? t.wayBack(words, laps) : words;
  }
}
