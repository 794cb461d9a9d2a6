import { createContext, use, useMemo } from "react";
import {
  type Fix,
  fixFor,
  isSigns,
  lineAtPath,
  namedTablesOf,
  nodesOf,
  type Path,
  type Project,
  pathAt,
  rulesOf,
  signsLocator,
  tableFileOf,
} from "#edit";
import type { Words } from "#findings";
import type { DraftFinding, ToldBreach } from "#protocol";
import { useLanguage } from "../../kit/index.ts";
import { isFlowFile, type Sources } from "../draft/sources.ts";
import type { Route } from "../use-route.ts";
import { projectOf, useEditing } from "./editing.ts";
import { findingWriter } from "./finding-words.ts";

/** A finding with its place in the forms, and in words for someone who reads no YAML. */
export interface EditorFinding extends DraftFinding {
  /** Begins with its file. */
  readonly path: Path;
  readonly step: string | undefined;
  /** The path of the safety rule that it names. */
  readonly safetyRule: Path | undefined;
  readonly text: string;
  readonly fix: Fix | undefined;
}

/** The safety rule whose line a finding names, in its own file or in another. */
function ruleOf(project: Project, sources: Sources, { file, rule, params }: DraftFinding): Path | undefined {
  const place = ((params.doubt as Words | undefined)?.params ?? params).line;
  if (place === undefined || (rule !== "unsafe-product" && rule !== "unproved")) return undefined;
  const { line = place, file: named = file } = (place as Words).params ?? {};
  const above = rulesOf(project).filter(
    ({ path: [own = "", ...keys] }) =>
      own === String(named).split("/").at(-1) && lineAtPath(sources[own] ?? "", keys) <= Number(line),
  );
  return above.at(-1)?.path;
}

const stepWithTable = (project: Project | undefined, file: string) =>
  project && isSigns(file) ? [...nodesOf(project)].find(([, { data }]) => tableFileOf(data) === file)?.[0] : undefined;

export function useEditorFindings(
  findings: readonly DraftFinding[] | undefined,
  sources: Sources | undefined,
): EditorFinding[] {
  const language = useLanguage();
  const { wordsOf, products } = useEditing();
  // biome-ignore lint/correctness/useExhaustiveDependencies: of `wordsOf`, only the products and the language count
  return useMemo(() => {
    const project = projectOf(sources ?? {});
    const textOf = findingWriter(project && wordsOf(project), (id) => !!project && nodesOf(project).has(id), language);
    const tables = project ? [...namedTablesOf(project)] : [];
    const locators = new Map(
      tables.map(([file, field]) => [file, project && signsLocator(sources?.[file] ?? "", project, field)]),
    );
    function keysOf(finding: DraftFinding): Path {
      const { file, code, params } = finding;
      if (!project?.has(file)) return [];
      if (code === "schema/row-missing") return ["rows", String(params.name)];
      return locators.get(file)?.(finding) ?? pathAt(sources?.[file] ?? "", finding);
    }
    return (findings ?? []).map((finding) => {
      const { file } = finding;
      const path = [file, ...keysOf(finding)];
      const rule = project && ruleOf(project, sources ?? {}, finding);
      const fix = project && !isSigns(file) ? fixFor(project, { ...finding, path, rule }) : undefined;
      const step = path[1] === "nodes" && path[2] !== undefined ? String(path[2]) : stepWithTable(project, file);
      return { ...finding, path, step, safetyRule: rule, fix, text: textOf(finding, fix) };
    });
  }, [findings, sources, language, products]);
}

/** The row and the sign that a finding in a table is at. */
export function placeInTable({ path }: EditorFinding): Pick<Route, "row" | "sign"> {
  const [, part, name, sign] = path.map(String);
  return part === "signs" ? { sign: name } : { row: name, sign };
}

/** The form in which a finding can be mended. Undefined when only the YAML will do. */
export function routeOf(finding: EditorFinding): Route | undefined {
  const { rule, code, params, step } = finding;
  const [file, section, name] = finding.path;
  if (isSigns(finding.file) && step !== undefined) {
    const other = code === "alike-rows/pair" ? String(params.other) : undefined;
    return { view: "signs", table: finding.file, ...placeInTable(finding), other };
  }
  const table = /^(products|faq|catalogue)\./.exec(String(file))?.[1] as Route["view"] | undefined;
  if (table) return rule === "syntax" && table !== "catalogue" ? undefined : { view: table };
  if (rule === "syntax" || section === undefined || !isFlowFile(String(file))) return undefined;
  if (step !== undefined) return { view: "flow", step };
  if (code === "formula/no-bounds") return { view: "fields", field: String(params.field) };
  if (section === "fields" || section === "computed") return { view: "fields", field: name?.toString() };
  return section === "guards" || section === "safety" ? { view: "safety" } : { view: "flow", panel: "start" };
}

interface FindingsValue {
  readonly findings: readonly EditorFinding[];
  /** Whether the findings are of the draft as it is now. Only then can a fix be applied. */
  readonly fresh: boolean;
  open(finding: EditorFinding): void;
  play(finding: EditorFinding): void;
  playBreach(breach: ToldBreach): void;
}

export const FindingsContext = createContext<FindingsValue>(null as never);
export const useFindings = () => use(FindingsContext);
