import type { StepKind } from "#protocol";
import { type Data, dataOf, dictOf, getIn, isDict, listOf, type Path, setIn } from "../data.ts";
import { namer, slugOf } from "../namer.ts";
import { fieldsOf, languagesOf, MAIN, nodesOf, operandsOf, type Project } from "../project.ts";
import { namedTablesOf, signTablesOf, withSigns } from "../signs/table.ts";
import { vocabularyOf } from "../signs/vocabulary.ts";
import { nameForFormula } from "./formulas.ts";
import { answeredAt } from "./kinds.ts";
import { FlowLabels, MONTH, valuesOf } from "./names.ts";
import { DEFAULT_REASON, isStockHandoff, leadsToStockHandoff, withoutStrayHandoff } from "./stock-handoff.ts";
import { shownIn, stockText } from "./texts.ts";
import { isForUnsure, onwardOf, setTarget, type Way, waysOf } from "./ways.ts";

/** The project after an edit that added a part, and the id of that part. */
export interface Created {
  readonly project: Project;
  readonly id: string;
}

interface NewField {
  readonly type: string;
  readonly label: Data;
  /** The labels of an enum's or a list's values. */
  readonly options?: readonly Data[];
  readonly more?: object;
}

export interface NewStep {
  readonly kind: StepKind;
  readonly text?: Data;
  /** The field that the step fills, by name or as a new one. */
  readonly field?: string | NewField;
  /** The ids or selector of a `recommend`, the endpoint of a `call`, the evidence of an `assess`, or the length of a `wait`. */
  readonly subject?: Data;
  readonly more?: object;
}

/** An unused id, made from some words. Nodes, fields and computed values share ids, since a `confirm` is a field too. */
function freeId(project: Project, words: Data | undefined, adapt = (slug: string) => slug): string {
  const nameOf = namer([
    ...nodesOf(project).keys(),
    ...operandsOf(project).keys(),
    "yes",
    "no",
    "true",
    "false",
    MONTH,
  ]);
  return nameOf(adapt(slugOf(shownIn(words, languagesOf(project)[0]))), true);
}

/** It has no formula yet, which the check reports. Any that it began with might be taken for a dose. */
export function addComputed(project: Project, label: Data, unit?: Data): Created {
  const id = freeId(project, label, nameForFormula);
  const all = new Map(dictOf(getIn(project, [MAIN, "computed"]))).set(id, dataOf({ label, unit }));
  return { id, project: setIn(project, [MAIN, "computed"], all) };
}

export function addField(project: Project, { type, label, options, more }: NewField, file: Path[0] = MAIN): Created {
  const [id, nameOf] = [freeId(project, label, nameForFormula), namer()];
  const values =
    options && new Map(options.map((option) => [nameOf(shownIn(option, languagesOf(project)[0])), option]));
  return { id, project: setIn(project, [file, "fields", id], dataOf({ type, label, ...more, values }), true) };
}

/** Each is also given an empty row in the tables that identify the field. */
export function addOptions(start: Project, field: string, labels: readonly Data[]) {
  const path = [...(fieldsOf(start).get(field)?.path ?? []), "values"];
  const values = withLabels(getIn(start, path));
  const nameOf = namer(values.keys());
  const added = new Map(labels.map((label) => [nameOf(shownIn(label, languagesOf(start)[0])), label]));
  let project = added.size > 0 ? setIn(start, path, new Map([...values, ...added])) : start;
  for (const [file, { identifies, rows }] of signTablesOf(start)) {
    if (identifies !== field) continue;
    // A row that had no value so far may be the one that is meant.
    const find = vocabularyOf(project).valueFinder(field);
    const own = new Map([...rows].map(([row, cells]) => [row === row.trim() ? (find(row) ?? row) : row, cells]));
    for (const id of added.keys()) if (!own.has(id)) own.set(id, new Map());
    project = withSigns(project, file, { rows: own });
  }
  return { project, ids: [...added.keys()] };
}

export function addOption(start: Project, field: string, label: Data): Created {
  const { project, ids } = addOptions(start, field, [label]);
  return { project, id: ids[0] ?? "" };
}

/** A new table for a field, with an empty row for each of its values. */
function addTable(project: Project, identifies: string): Created {
  const stems = [...project.keys(), ...namedTablesOf(project).keys()].map((file) => file.replace(/\.\w+$/, ""));
  const stem = slugOf(identifies).slice(0, 60);
  const id = `${namer([...stems, "tenant", "examples", "products", "faq", "catalogue"])(stem, true)}.csv`;
  const rows = new Map(valuesOf(project, identifies).map((value) => [value, new Map()]));
  return { id, project: withSigns(project, id, { identifies, rows }) };
}

/** A field's values as a map, though they may be written as a plain list of keys. */
export const withLabels = (values: Data | undefined) =>
  isDict(values) ? values : new Map<string, Data>(listOf(values).map((key) => [String(key), key]));

/** Adds a node after the one at `near`, in the same file. Nothing leads to it yet. */
export function addStep(start: Project, near: Path, { kind, text, field, subject, more }: NewStep): Created {
  const [file = MAIN, section, above] = near;
  const { project: withField, id: filled } =
    typeof field === "object" ? addField(start, field, file) : { project: start, id: field };
  const { project, id: table } =
    kind === "identify" ? addTable(withField, filled ?? kind) : { project: withField, id: undefined };
  const id =
    kind === "ask" && typeof field === "object"
      ? (filled as string)
      : freeId(project, text ?? (kind === "identify" ? `identify ${filled}` : kind));
  const steps: Record<StepKind, object> = {
    ask: { ask: filled, text },
    confirm: { confirm: text },
    try: { try: text },
    say: { say: text },
    recommend: { recommend: subject, text },
    handoff: { handoff: id, label: text, collect: getIn(project, [MAIN, "handoff", "collect"]) },
    branch: { branch: true },
    approve: { approve: filled, text },
    call: { call: { endpoint: subject, into: [filled] }, text },
    assess: { assess: { evidence: subject, into: [filled] }, text },
    identify: { identify: filled, table, text },
    wait: { wait: subject, text },
  };
  const entries = [...dictOf(getIn(project, [file, "nodes"]))];
  let after = section === "start" ? 0 : entries.length;
  if (section === "nodes") after = entries.findIndex(([name]) => name === above) + 1;
  const nodes = new Map(entries.toSpliced(after, 0, [id, dataOf({ ...steps[kind], ...more })]));
  return { id, project: setIn(project, [file, "nodes"], nodes, true) };
}

/** Whether a new step of this kind could end the conversation in place of the stock hand-off that its way leads to. */
export const mayEndAt = (project: Project, way: Way, kind: StepKind) =>
  (kind === "recommend" || kind === "say") && leadsToStockHandoff(project, way);

/** Whether it does so unless staff say otherwise. A message to a customer whom the flow could not help comes before the person. */
export function endsAt(project: Project, way: Way, kind: StepKind): boolean {
  const isUnhelped = ["failed", "then", "unsure"].includes(way.kind) || isForUnsure(way.when);
  return mayEndAt(project, way, kind) && (kind === "recommend" || !isUnhelped);
}

/** Puts a new node on a way. Unless it `ends` there, its first answer, or its failed try, goes on to where that way led. */
export function insertStep(start: Project, way: Way, step: NewStep, ends = endsAt(start, way, step.kind)): Created {
  const { project: added, id } = addStep(start, way.path, step);
  const project = setTarget(added, way, id);
  if (step.kind === "identify") return { id, project: withWaysOfTable(project, id, way.to) };
  const onward = onwardOf(waysOf(project, id));
  const joined = onward && way.to !== undefined && !ends ? setTarget(project, onward, way.to) : project;
  return { id, project: withoutStrayHandoff(joined) };
}

/** A table that cannot decide leads to a person, and any other result to `onward`. */
function withWaysOfTable(start: Project, id: string, onward: string | undefined): Project {
  const { path = [], data } = nodesOf(start).get(id) ?? {};
  const { project, id: person } = ensureHandoff(start, path);
  const undecided = { when: new Map([[answeredAt(data), "unsure"]]), to: person };
  return setIn(
    project,
    [...path, "edges"],
    dataOf(onward ? [undecided, { otherwise: true, to: onward }] : [undecided]),
  );
}

/** The hand-off for answers that have no better place. It is made when first needed. */
export function ensureHandoff(project: Project, near: Path): Created {
  const [id] = [...nodesOf(project)].find(([, { data }]) => isStockHandoff(data)) ?? [];
  if (id !== undefined) return { project, id };
  return addStep(project, near, {
    kind: "handoff",
    text: stockText(project, "person"),
    more: { handoff: DEFAULT_REASON },
  });
}

/** An emergency: a guard on a new yes-or-no field, and the urgent hand-off that it leads to. */
export function addEmergency(start: Project, label: Data, text: Data): Created {
  const field = addField(start, { type: "boolean", label, more: { description: label } });
  const { project, id } = addStep(field.project, [MAIN], {
    kind: "handoff",
    text: label,
    more: { handoff: field.id, urgent: true, text, collect: undefined },
  });
  return { id, project: addGuard(project, new Map([[field.id, "true"]]), id, shownIn(label, languagesOf(project)[0])) };
}

export function addGuard(
  project: Project,
  when: Data,
  to: string,
  example = new FlowLabels(project).example(when),
): Project {
  return append(project, [MAIN, "guards"], dataOf({ when, to, example_message: example }));
}

export const append = (project: Project, path: Path, item: Data) =>
  setIn(project, path, [...listOf(getIn(project, path)), item]);

export function moveToFile(project: Project, path: Path, file: string): Project {
  return path[0] === file
    ? project
    : setIn(setIn(project, [file, ...path.slice(1)], getIn(project, path), true), path, undefined);
}
