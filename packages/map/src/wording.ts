import {
  asItems,
  type Bounds,
  type Computed,
  type Condition,
  columnBehind,
  type Flow,
  fieldNamed,
  fill,
  isMonth,
  MONTH,
  mapLeaves,
  namesOf,
  passes,
  type Test,
  type Text,
  UNSURE,
  Wording,
  writeFormula,
} from "#engine";
import type { Value } from "#protocol";
import { durationInWords, wordsOf, writeNumber } from "#text";
import { WORDS } from "./words.ts";

export class MapWording extends Wording {
  /** Uses the stock phrases, since a flow may reword "Yes" into something that makes no sense on an arrow. */
  constructor(flow: Flow, language: string) {
    super({ ...flow, phrases: new Map() }, language);
  }

  word(name: keyof typeof WORDS): string {
    return this.plain(WORDS[name]);
  }

  label(name: string): string {
    const field = fieldNamed(this.flow, name);
    return field ? this.plain(field.label) : columnBehind(name);
  }

  labels(names: readonly string[]): string {
    return names.map((name) => this.label(name)).join(", ");
  }

  /** What a node says, with no marks, and with a label where a value will stand. */
  said(text: Text): string {
    const labelled = fill(
      this.plain(text),
      ({ name }) => (namesOf(this.flow).has(name) ? `‹${this.label(name)}›` : undefined),
      namesOf(this.flow),
    );
    return wordsOf(labelled.markup ?? labelled.text);
  }

  duration(duration: number): string {
    return durationInWords(duration, this.language);
  }

  statement(name: string, value: Value): string {
    return this.#about(name, this.#value(name, value));
  }

  /** One line for each part. A lone test of the `asked` field reads as the answer to that question. */
  condition(condition: Condition, asked?: string): string[] {
    if (condition.kind === "test" && condition.field === asked) return [this.#test(asked, condition.test)];
    if (condition.kind === "test") return [this.#about(condition.field, this.#test(condition.field, condition.test))];
    if (condition.kind === "computed") {
      const { name } = condition.computed;
      return [this.#about(name, this.#test(name, condition.test))];
    }
    if (condition.kind === "compare") {
      const { left, relation, right } = condition;
      const word = relation === "is" ? "" : `${this.word(relation === "is_not" ? "not" : relation)} `;
      return [this.#about(left.name, `${word}‹${this.label(right.name)}›`)];
    }
    if (condition.kind === "count") {
      const labels = condition.fields.map((name) => this.label(name)).join("; ");
      const test = this.#test(condition.fields[0] ?? "", condition.test);
      return [`${this.#bounds(condition, String)} ${this.word("of")} (${labels}): ${test}`];
    }
    if (condition.of.length === 1) return condition.of.flatMap((part) => this.condition(part, asked));
    const joint = this.word(condition.kind === "all" ? "and" : "or");
    return condition.of.map((part, at) => {
      const lines = this.condition(part);
      return `${at > 0 ? `${joint} ` : ""}${bracketed(lines.join(" "), lines.length > 1)}`;
    });
  }

  /** A selector's condition on products. Each column is marked, so that none is taken for a field of the same name. */
  fit(condition: Condition): string[] {
    return this.condition(
      mapLeaves(condition, (leaf) =>
        leaf.kind === "test" && columnBehind(leaf.field) === leaf.field
          ? { ...leaf, field: asItems(leaf.field) }
          : leaf,
      ),
    );
  }

  /** A formula in one line, or a table in a line for each row. */
  formula({ formula }: Computed): string[] {
    if (formula.kind !== "table")
      return [`= ${writeFormula(formula, this.language, ({ name }) => `‹${this.label(name)}›`)}`];
    const isBoolean = this.flow.fields.get(formula.name)?.type === "boolean";
    const rows = [...formula.rows].map(
      ([key, number]) =>
        `${this.#value(formula.name, isBoolean ? key === "true" : key)}: ${writeNumber(number, this.language)}`,
    );
    return [`${this.word("by")} ‹${this.label(formula.name)}›`, ...rows];
  }

  #about(name: string, words: string): string {
    const label = this.label(name);
    return /[?:]$/.test(label) ? `${label} ${words}` : `${label}: ${words}`;
  }

  #test(name: string, test: Test): string {
    switch (test.kind) {
      case "one_of": {
        const values = test.values.map((value) => this.#value(name, value)).join(` ${this.word("or")} `);
        const inList = this.flow.fields.get(name)?.type === "list" && test.values[0] !== UNSURE;
        return inList ? `${this.word("includes")} ${values}` : values;
      }
      case "not": {
        const single = test.test.kind === "one_of" && test.test.values.length === 1;
        const inList = this.flow.fields.get(name)?.type === "list";
        return `${this.word("not")} ${bracketed(this.#test(name, test.test), inList || !single)}`;
      }
      case "range":
        if (isMonth(this.flow.fields.get(name))) return this.#months(test);
        return this.#bounds(test, (bound) => this.#value(name, bound));
      case "has":
        return `${this.word("includes")} ${this.#value(name, test.value)}`;
      case "empty":
        return this.#value(name, []);
      case "known":
        return this.word(test.known ? "known" : "unknown");
    }
  }

  /** "At least June" would not say where it ends. */
  #months(test: Test): string {
    const months = Array.from({ length: 12 }, (_, at) => at + 1).filter((month) => passes(test, month));
    const names = months.map((month) => this.value(MONTH, month));
    if (names.length <= 2) return names.join(` ${this.word("or")} `);
    return `${this.word("from")} ${names[0]} ${this.word("to")} ${names.at(-1)}`;
  }

  #bounds(bounds: Bounds, show: (bound: number) => string): string {
    if (bounds.gte !== undefined && bounds.gte === bounds.lte) return `${this.word("exactly")} ${show(bounds.gte)}`;
    return (["gt", "gte", "lt", "lte"] as const)
      .flatMap((side) => (bounds[side] === undefined ? [] : `${this.word(side)} ${show(bounds[side])}`))
      .join(` ${this.word("and")} `);
  }

  #value(name: string, value: Value): string {
    const field = fieldNamed(this.flow, name);
    return field ? this.value(field, value) : String(value);
  }
}

const bracketed = (words: string, needed: boolean) => (needed ? `(${words})` : words);
