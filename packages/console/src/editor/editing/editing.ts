import { createContext, use, useMemo, useRef } from "react";
import {
  CannotEdit,
  type Content,
  type Created,
  droppedContent,
  getIn,
  languagesOf,
  openProject,
  type Path,
  type Project,
  saveProject,
  setIn,
  tryEdit,
  withoutStrayHandoff,
  withUnusedId,
} from "#edit";
import { labelFor, toast, useLanguage } from "../../kit/index.ts";
import type { Changes, Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import type { Binding } from "../forms/binding.ts";
import { useEditorStrings } from "../strings.ts";
import { FlowWords } from "./flow-words.ts";
import { useEditingStrings } from "./strings.ts";
import { useProducts } from "./use-products.ts";

export type Operation = (project: Project) => Project;

/** Undefined while a file of the flow is not YAML. */
export const projectOf = (sources: Sources) => tryEdit(() => openProject(sources));

/** An edit that waits for consent, since it would remove `content`. */
export interface PendingEdit {
  readonly content: readonly Content[];
  go(): unknown;
}

export function useEditingValue(wait: (edit: PendingEdit) => void) {
  const t = useEditingStrings();
  const { columns: headings } = useEditorStrings();
  const language = useLanguage();
  const { sources, base, store } = useDraft();
  const lastGood = useRef<Project>(undefined);
  const readable = useMemo(() => projectOf(sources), [sources]);
  lastGood.current = readable ?? lastGood.current ?? projectOf(base.sources) ?? openProject({});
  const project = lastGood.current;
  const { products, areProductsRead, columns, usefulColumns, variantColumns } = useProducts(
    sources,
    languagesOf(project),
  );

  return useMemo(() => {
    const wordsOf = (of: Project, named = products) =>
      new FlowWords(of, { language, t, headingOf: (column) => labelFor(headings, column), products: named });
    const words = wordsOf(project);
    function refusalText({ reason, names }: CannotEdit): string {
      const labelOf = (name: string) => (reason === "computes" ? words.field(name) : words.step(name));
      return t.refusals[reason](reason === "unreadable" ? names : names.map(labelOf));
    }

    /** Throws an error whose message is for the reader. `more` is what else changes in the same step. */
    function apply(operation: Operation, tag?: string, more?: Changes): void {
      try {
        const { sources: now } = store.current();
        const before = openProject(now);
        store.change({ ...saveProject(now, before, withoutStrayHandoff(operation(before))), ...more }, tag);
      } catch (error) {
        throw error instanceof CannotEdit ? new Error(refusalText(error), { cause: error }) : error;
      }
    }
    /** `apply` for an operation that creates something. Returns the new id. */
    function create(operation: (project: Project) => Created): string {
      let made: Created | undefined;
      apply((now) => {
        made = withUnusedId(projectOf(store.current().base.sources) ?? now, operation(now));
        return made.project;
      });
      return made?.id ?? "";
    }
    /** `apply` for a control that changes only its own value. */
    function write(...given: Parameters<typeof apply>): void {
      try {
        apply(...given);
      } catch (error) {
        toast((error as Error).message, "danger");
      }
    }
    /** Calls `go` at once if no written work would be lost, and otherwise asks first. */
    const confirmLoss = (content: readonly Content[], go: () => unknown) =>
      void (content.length > 0 ? wait({ content, go }) : go());
    /** Applies an operation, after asking if it would remove written work. */
    function edit(operation: Operation): void {
      const content = tryEdit(() => {
        const now = openProject(store.current().sources);
        return droppedContent(now, operation(now));
      });
      confirmLoss(content ?? [], () => write(operation));
    }
    const at = (...path: Path): Binding => ({
      data: getIn(project, path),
      set: (data, tag) => write((now) => setIn(now, path, data), tag),
      replace: (data) => edit((now) => setIn(now, path, data)),
    });
    const languages = languagesOf(project);
    return {
      project,
      locked: !readable,
      languages,
      products,
      columns,
      usefulColumns,
      areProductsRead,
      variantColumns,
      words,
      wordsOf,
      refusalText,
      apply,
      create,
      write,
      confirmLoss,
      edit,
      at,
    };
  }, [
    project,
    readable,
    products,
    columns,
    usefulColumns,
    areProductsRead,
    variantColumns,
    language,
    t,
    headings,
    store,
    wait,
  ]);
}

export const EditingContext = createContext<ReturnType<typeof useEditingValue>>(null as never);

/** The draft's flow as data, and the way to edit it. While it is `locked`, `project` is the last that could be read. */
export const useEditing = () => use(EditingContext);
