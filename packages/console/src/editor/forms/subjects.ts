import { fieldNamesOf, fieldsOf, isMonth, MONTH, operandNamesOf, textOf, typeOf, valueKey, valuesOf } from "#edit";
import type { Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import type { About } from "../editing/flow-words.ts";
import { BOUNDS, COMPARING, type Test, type TestRow } from "../editing/test-row.ts";
import { useFormStrings } from "./strings.ts";

const FIRST_COLUMNS = ["category", "tags", "id", "amount"];
/** Texts for customers to read, by which nobody chooses. */
const PROSE_COLUMNS = ["summary", "usage", "warnings", "url", "image", "price"];

const KNOWN = ["known", "unknown"] as const;
const TESTS: Readonly<Record<string, readonly Test[]>> = {
  list: ["is", "not", "has", "none", ...KNOWN],
  number: [...BOUNDS, "is", "not", ...KNOWN],
  month: ["is", "not", ...BOUNDS],
  photo: KNOWN,
  text: [...KNOWN, "is", "not"],
  tags: ["is", "not", "has", ...KNOWN],
  column: [...KNOWN, "is", "not", ...BOUNDS],
};

/** The flow's fields, or with `groups` its groups too, as options. */
export function useFieldOptions(keep: (type: string | undefined) => boolean = () => true, groups = false): Option[] {
  const { project, words } = useEditing();
  const names = groups ? [...fieldsOf(project).values()].flatMap(({ data }) => textOf(data.get("group")) ?? []) : [];
  return [
    ...fieldNamesOf(project).flatMap((name): Option[] =>
      keep(typeOf(project, name)) ? [[name, words.field(name)]] : [],
    ),
    ...[...new Set(names)].map((name): Option => [name, `[${name}]`]),
  ];
}

/** The number fields and the computed values. */
export function useNumberOptions(): Option[] {
  const { project, words } = useEditing();
  const names = operandNamesOf(project).filter((name) => typeOf(project, name) === "number");
  return names.map((name) => [name, words.field(name)]);
}

/** The fields under `fields:`, without those that a `confirm` or a `try` brings. */
export function useDeclaredFields(): Option[] {
  const { project, words } = useEditing();
  return [...fieldsOf(project).keys()].map((name) => [name, words.field(name)]);
}

export function useSubjects(about: About) {
  const { otherColumns } = useFormStrings();
  const { project, words, products, columns, usefulColumns } = useEditing();
  const useful = [...FIRST_COLUMNS, ...usefulColumns.filter((column) => !PROSE_COLUMNS.includes(column))];
  const names =
    about === "facts" ? [...new Set([...operandNamesOf(project), MONTH])] : [...new Set([...useful, ...columns])];

  function valuesFor(subject: string): string[] {
    if (about === "facts") return valuesOf(project, subject);
    if (subject === "safety") return words.safetyClasses();
    if (subject !== "id" && subject !== "tags" && subject !== "category") return [];
    const cells = [...products.values()].flatMap((product) => product[subject] ?? []);
    return [...new Set(subject === "category" ? cells.flatMap((cell) => [cell, ...cell.split(/\s*>\s*/)]) : cells)];
  }
  function typeFor(subject: string): string {
    if (about === "facts") return isMonth(project, subject) ? "month" : (typeOf(project, subject) ?? "text");
    if (subject === "amount") return "number";
    return valuesFor(subject).length === 0 ? "column" : subject;
  }
  const testsFor = (subject: string) => TESTS[typeFor(subject)] ?? ["is", "not", ...KNOWN];
  const isNumber = ({ subject, test }: TestRow) =>
    typeFor(subject) === "number" || (typeFor(subject) !== "month" && BOUNDS.some((each) => each === test));

  /** A row that can be written at once, with as many of `kept` as still fit. */
  function rowFor(subject: string, test = testsFor(subject)[0] as Test, kept: readonly string[] = []): TestRow {
    const row = { subject, test, values: [] };
    if (test === "none" || test === "known" || test === "unknown") return row;
    if (isNumber(row)) return { ...row, values: [kept.find((value) => Number.isFinite(Number(value))) ?? "0"] };
    const fitting = BOUNDS.some((each) => each === test) ? kept.slice(0, 1) : kept;
    return { ...row, values: fitting.length > 0 ? fitting : [valuesFor(subject)[0] ?? "…"] };
  }

  /** The fields and computed values that a row can compare its subject with. */
  function othersFor(row: TestRow): string[] {
    const { subject, test } = row;
    if (!COMPARING.includes(test)) return [];
    return operandNamesOf(project).filter((name) => {
      const type = typeOf(project, name);
      if (about === "products") return isNumber(row) ? type === "number" : type !== "photo";
      if (name === subject || type !== typeFor(subject)) return false;
      return (
        type === "number" || (type !== "list" && valuesFor(name).some((each) => valuesFor(subject).includes(each)))
      );
    });
  }

  return {
    names,
    othersFor,
    /** Keeps what the row compares with, if that still fits. */
    withTest(row: TestRow, test: Test): TestRow {
      const fits = row.other !== undefined && othersFor({ ...row, test }).includes(row.other);
      return fits ? { ...row, test } : rowFor(row.subject, test, row.values);
    },
    unitOf: (subject: string) => (about === "facts" ? words.unit(subject) : ""),
    testsFor,
    isNumber,
    rowFor,
    options: () =>
      names.map(
        (name): Option => [
          name,
          words.subject(name, about),
          about === "facts" || useful.includes(name) ? undefined : otherColumns,
        ],
      ),
    keyOf: (subject: string, value: string) => (about === "facts" ? valueKey(project, subject, value) : value),
    choicesFor(subject: string): Option[] {
      const values = valuesFor(subject);
      const doubt = about === "facts" && values.length > 0 && !isMonth(project, subject) ? ["unsure"] : [];
      return [...values, ...doubt].map((value) => [value, words.operand(subject, value, about)]);
    },
  };
}

export type Subjects = ReturnType<typeof useSubjects>;
