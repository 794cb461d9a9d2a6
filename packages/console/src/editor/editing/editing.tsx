import { createContext, type ReactNode, use, useMemo, useRef } from "react";
import {
  CannotEdit,
  getIn,
  languagesOf,
  type Made,
  openProject,
  type Path,
  type Project,
  saveProject,
  setIn,
} from "#edit";
import { toast, useLanguage } from "../../kit/index.ts";
import type { Changes, Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import type { Slot } from "../forms/slot.ts";
import { useStrings as useEditorStrings } from "../strings.ts";
import { useStrings } from "./strings.ts";
import { useProducts } from "./use-products.ts";
import { Wording } from "./wording.ts";

export type Operation = (project: Project) => Project;

/** Undefined while a file of the flow is not YAML. */
export function projectOf(sources: Sources): Project | undefined {
  try {
    return openProject(sources);
  } catch (error) {
    if (error instanceof CannotEdit) return undefined;
    throw error;
  }
}

function useOwnEditing() {
  const [t, { columns: headings }, language] = [useStrings(), useEditorStrings(), useLanguage()];
  const { sources, base, store } = useDraft();
  const lastGood = useRef<Project>(undefined);
  const readable = useMemo(() => projectOf(sources), [sources]);
  lastGood.current = readable ?? lastGood.current ?? projectOf(base.sources) ?? openProject({});
  const project = lastGood.current;
  const { products, columns } = useProducts(sources, languagesOf(project));

  return useMemo(() => {
    const wordingOf = (of: Project) => new Wording(of, { language, t, columns: headings, products });
    const words = wordingOf(project);
    const inWords = ({ reason, names }: CannotEdit) =>
      t.refusals[reason](names.map((name) => (reason === "unreadable" ? name : words.step(name))));

    /** Throws an error whose message is for the reader. `more` is what else changes in the same step. */
    function apply(operation: Operation, tag?: string, more?: Changes): void {
      try {
        const { sources: now } = store.current();
        const before = openProject(now);
        store.change({ ...saveProject(now, before, operation(before)), ...more }, tag);
      } catch (error) {
        throw error instanceof CannotEdit ? new Error(inWords(error), { cause: error }) : error;
      }
    }
    /** `apply`, for an operation that makes something. Gives its name. */
    function make(operation: (project: Project) => Made): string {
      let made: Made | undefined;
      apply((now) => {
        made = operation(now);
        return made.project;
      });
      return made?.id ?? "";
    }
    function edit(...given: Parameters<typeof apply>): void {
      try {
        apply(...given);
      } catch (error) {
        toast((error as Error).message, "danger");
      }
    }
    const at = (...path: Path): Slot => ({
      data: getIn(project, path),
      set: (data, tag) => edit((now) => setIn(now, path, data), tag),
    });
    const languages = languagesOf(project);
    return {
      project,
      locked: !readable,
      languages,
      products,
      columns,
      words,
      wordingOf,
      inWords,
      apply,
      make,
      edit,
      at,
    };
  }, [project, readable, products, columns, language, t, headings, store]);
}

const Context = createContext<ReturnType<typeof useOwnEditing>>(null as never);

export const Editing = ({ children }: { children: ReactNode }) => <Context value={useOwnEditing()}>{children}</Context>;

/** The draft's flow as data, and the way to edit it. While it is `locked`, `project` is the last that could be read. */
export const useEditing = () => use(Context);
