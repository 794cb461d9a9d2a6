import type { Facts, Value } from "#protocol";
import { UNSURE } from "../facts.ts";
import { remember } from "../flow/cache.ts";
import { type Comparison, type Condition, leavesOf, passes, relates, type Test, within } from "../flow/condition.ts";
import type { Flow } from "../flow/flow.ts";
import type { Computed, Formula } from "../flow/formula.ts";
import { isIdentify } from "../flow/steps.ts";
import { isMonth } from "../flow/time.ts";
import { casesOf, comparesNumbers } from "./arithmetic/cases.ts";
import { Figures } from "./arithmetic/figures.ts";
import { type Claim, Intervals } from "./arithmetic/intervals.ts";
import { ALL, type Choices, type Diagram, Diagrams, NONE, type Variable } from "./diagram.ts";
import { samplesOf } from "./variables.ts";

const PASSES_BY_ROW = 25;

/** A figure is one variable, with a value for each of its cases. That means something only while its inputs are known. */
export interface EncodedFigure {
  readonly figure: Computed;
  readonly variable: number;
  readonly cases: readonly Claim[];
}

export interface Encoded {
  readonly variable: number;
  /**
   * What each value of the variable stands for. Unknown comes first and unsure last, the order of preference. The month
   * is never either.
   */
  readonly values: readonly (Value | undefined)[];
  /** A list is one variable that says whether it is known, and a yes-or-no variable for each of these items. */
  readonly items?: ReadonlyMap<string, number>;
}

/** Translates between a flow's facts and conditions and the diagrams that stand for them. */
export class Encoding {
  readonly sets: Diagrams;
  readonly flow: Flow;
  readonly intervals: Intervals;
  readonly #figures = new Figures();
  readonly #encodedFigures = new Map<Computed, EncodedFigure>();
  readonly #withInputs = new Map<Computed, Diagram>();
  readonly #fields = new Map<string, Encoded>();
  readonly #conditions = new Map<Condition, Diagram>();

  /** `lastRead` holds the fields in the order in which they are first read, so that a walk adds at the top. */
  constructor(flow: Flow, lastRead: ReadonlyMap<string, number>) {
    this.flow = flow;
    this.intervals = new Intervals(this.#figures);
    const cases = [...casesOf(flow, this.#figures, this.intervals)];
    const read = cases.filter(([{ inputs }]) => inputs.every((field) => lastRead.has(field)));
    const beside = byRarestInput(read);
    const variables: Variable[] = [];
    const addFigures = (field: string | undefined) => {
      for (const [figure, cases] of beside.get(field) ?? []) {
        const expiry = Math.min(...figure.inputs.map((input) => lastRead.get(input) ?? 0));
        this.#encodedFigures.set(figure, {
          figure,
          cases,
          variable: variables.push({ size: cases.length, expiry }) - 1,
        });
      }
    };
    addFigures(undefined);
    for (const [name, expiry] of lastRead) {
      const field = flow.fields.get(name);
      if (!field) continue;
      const add = (size: number) => variables.push({ size, expiry }) - 1;
      const samples = samplesOf(flow, field);
      const items = field.type === "list" ? new Map(samples.map((item) => [String(item), add(2)])) : undefined;
      const values = isMonth(field) ? samples : [undefined, ...(items ? [[]] : samples), UNSURE];
      this.#fields.set(name, { variable: add(values.length), values, items });
      addFigures(name);
    }
    this.sets = new Diagrams(variables, allowanceFor(flow));
  }

  get figures(): EncodedFigure[] {
    return [...this.#encodedFigures.values()];
  }

  encoded(field: string): Encoded {
    return this.#fields.get(field) as Encoded;
  }

  /** The figures whose cases decide a condition. */
  figuresIn(condition: Condition | undefined): Computed[] {
    return leavesOf(condition).flatMap((leaf) => {
      if (leaf.kind === "computed") return this.#figures.of(leaf.computed);
      return leaf.kind === "compare" && comparesNumbers(this.flow, leaf) ? this.#figures.againstZero(leaf).figure : [];
    });
  }

  figureOf(computed: Computed): EncodedFigure {
    return this.#encodedFigures.get(this.#figures.of(computed)) as EncodedFigure;
  }

  /** The variables of the figures that rest on any of these fields. */
  figuresOn(fields: readonly string[]): number[] {
    return this.figures.flatMap(({ figure, variable }) =>
      figure.inputs.some((it) => fields.includes(it)) ? variable : [],
    );
  }

  /** The facts that give a computed value all that it needs, a row in each of its tables too. */
  hasInputs(computed: Computed): Diagram {
    const { sets } = this;
    const given = (formula: Formula): Diagram => {
      if (formula.kind === "number") return ALL;
      if (formula.kind === "first") return sets.or(given(formula.left), given(formula.right));
      if (formula.kind === "operation") return sets.and(given(formula.left), given(formula.right));
      if (formula.kind === "table") return this.where(formula.name, (value) => formula.rows.has(String(value)));
      return formula.computed
        ? this.hasInputs(formula.computed)
        : this.where(formula.name, (it) => typeof it === "number");
    };
    return remember(this.#withInputs, computed, () => {
      for (const operand of computed.operands) if (operand.computed) this.hasInputs(operand.computed);
      return given(computed.formula);
    });
  }

  /** The facts for which a computed value has its inputs, and passes `accepts`. It is undefined if it divides by zero. */
  whereFigure(computed: Computed, accepts: (value: number | undefined) => boolean): Diagram {
    const { variable, cases } = this.figureOf(computed);
    const valueIn = (claim: Claim | undefined) => (typeof claim === "object" ? claim.low : undefined);
    const passing = this.sets.where(variable, (index) => accepts(valueIn(cases[index])));
    return this.sets.and(this.hasInputs(computed), passing);
  }

  /** The facts whose value of `field` passes `accepts`. Of a list, only known, unknown and unsure differ. */
  where(field: string, accepts: (value: Value | undefined) => boolean): Diagram {
    const encoded = this.#fields.get(field);
    return encoded ? this.sets.where(encoded.variable, (index) => accepts(encoded.values[index])) : NONE;
  }

  holds(condition: Condition | undefined): Diagram {
    if (!condition) return ALL;
    const { sets } = this;
    return remember(this.#conditions, condition, () => {
      switch (condition.kind) {
        case "test":
          return this.#passes(condition.field, condition.test);
        case "computed": {
          const { computed, test } = condition;
          const unknown = passes(test, undefined) ? sets.not(this.hasInputs(computed)) : NONE;
          return sets.or(
            unknown,
            this.whereFigure(computed, (value) => passes(test, value)),
          );
        }
        case "compare":
          return this.#compare(condition);
        case "all":
          return condition.of.reduce((set, part) => sets.and(set, this.holds(part)), ALL);
        case "any":
          return condition.of.reduce((set, part) => sets.or(set, this.holds(part)), NONE);
        case "count":
          return this.#count(condition);
      }
    });
  }

  variablesOf(fields: readonly string[]): number[] {
    return fields.flatMap((field) => {
      const encoded = this.#fields.get(field);
      return encoded ? [encoded.variable, ...(encoded.items?.values() ?? [])] : [];
    });
  }

  /** The variables that an outcome sets, with their values. */
  choicesOf(outcome: Facts = {}): Choices {
    const choices: Choices = new Map();
    for (const [field, value] of Object.entries(outcome)) {
      const encoded = this.#fields.get(field);
      if (!encoded) continue;
      const list = typeof value === "object" ? value : undefined;
      choices.set(encoded.variable, list ? 1 : encoded.values.indexOf(value));
      for (const [item, variable] of encoded.items ?? []) choices.set(variable, list?.includes(item) ? 1 : 0);
    }
    return choices;
  }

  /** A variable with no choice is free, and is left unknown. */
  factsOf(choices: Choices): Facts {
    const facts: Record<string, Value> = {};
    for (const [field, { variable, values, items }] of this.#fields) {
      const value = values[choices.get(variable) ?? 0];
      if (value === undefined) continue;
      const held = [...(items ?? [])].filter(([, each]) => choices.get(each) === 1).map(([item]) => item);
      facts[field] = typeof value === "object" ? held : value;
    }
    return facts;
  }

  #compare(comparison: Comparison): Diagram {
    if (comparesNumbers(this.flow, comparison)) {
      const { figure, relation } = this.#figures.againstZero(comparison);
      return this.whereFigure(figure, (value) => relates(value, relation, 0));
    }
    const { sets } = this;
    const { left, relation, right } = comparison;
    const withValue = (value: Value | undefined) =>
      sets.and(
        this.where(left.name, (own) => own === value),
        this.where(right.name, (other) => relates(value, relation, other)),
      );
    return (this.#fields.get(left.name)?.values ?? []).reduce((set, value) => sets.or(set, withValue(value)), NONE);
  }

  #passes(field: string, test: Test): Diagram {
    const { sets } = this;
    const items = this.#fields.get(field)?.items;
    if (!items) return this.where(field, (value) => passes(test, value));
    const isList = this.where(field, (value) => typeof value === "object");
    const otherwise = this.where(field, (value) => typeof value !== "object" && passes(test, value));
    return sets.or(otherwise, sets.and(isList, this.#listPasses(items, test)));
  }

  #listPasses(items: ReadonlyMap<string, number>, test: Test): Diagram {
    const { sets } = this;
    const holdsAny = (wanted: (item: string) => boolean) =>
      [...items].reduce(
        (set, [item, variable]) => (wanted(item) ? sets.or(set, sets.where(variable, Boolean)) : set),
        NONE,
      );
    switch (test.kind) {
      case "one_of":
        return holdsAny((item) => test.values.includes(item));
      case "has":
        return holdsAny((item) => item === test.value);
      case "empty":
        return sets.not(holdsAny(() => true));
      case "not":
        return sets.not(this.#listPasses(items, test.test));
      case "known":
      case "range":
        return passes(test, []) ? ALL : NONE;
    }
  }

  /** Builds "exactly n pass" one field at a time. Past the highest bound, all counts behave alike. */
  #count(condition: Extract<Condition, { kind: "count" }>): Diagram {
    const { sets } = this;
    const { gt = 0, gte = 0, lt = 0, lte = 0, fields } = condition;
    const top = Math.min(fields.length, Math.floor(Math.max(0, gt, gte, lt, lte)) + 1);
    const height = (field: string) => this.#fields.get(field)?.variable ?? 0;
    let exactly = Array.from({ length: top + 1 }, (_, n) => (n === 0 ? ALL : NONE));
    for (const field of fields.toSorted((a, b) => height(a) - height(b))) {
      const passing = this.#passes(field, condition.test);
      exactly = exactly.map((same, n, before) =>
        sets.or(n === top ? same : sets.and(same, sets.not(passing)), sets.and(before[n - 1] ?? NONE, passing)),
      );
    }
    return exactly.reduce((set, part, n) => (within(condition, n) ? sets.or(set, part) : set), NONE);
  }
}

/** A table may have an edge for each of its rows, and each edge costs a few passes over all the rows. */
function allowanceFor({ nodes }: Flow): number {
  const rows = [...nodes.values()].filter(isIdentify).map(({ table }) => table.candidates.length);
  return PASSES_BY_ROW * Math.max(0, ...rows) ** 2;
}

/** Diagrams stay small when each figure stands beside the input that it shares with the fewest others. */
function byRarestInput<Entry extends readonly [Computed, unknown]>(entries: readonly Entry[]) {
  const uses = new Map<string, number>();
  for (const field of entries.flatMap(([{ inputs }]) => inputs)) uses.set(field, (uses.get(field) ?? 0) + 1);
  const byInput = new Map<string | undefined, Entry[]>();
  for (const entry of entries) {
    const [rarest] = entry[0].inputs.toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0));
    remember(byInput, rarest, () => []).push(entry);
  }
  return byInput;
}
