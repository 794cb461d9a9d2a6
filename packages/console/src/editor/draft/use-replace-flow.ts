import { languagesOf, openProject, operandNamesOf, renamedFaqs, replaceFlow } from "#edit";
import type { TableView } from "#protocol";
import { api, useTenant } from "../../kit/index.ts";
import { projectOf } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { fileOf } from "../tables/use-table.ts";
import { changesFrom, type Sources, withChanges } from "./sources.ts";
import { useDraft } from "./use-draft.ts";

const PLACEHOLDER = /\{\{\s*([^{}|]*?)\s*[|}]/g;

const namesIn = (sources: Sources) => operandNamesOf(projectOf(sources) ?? openProject({}));

/**
 * Returns a function that puts another flow in the draft, as one edit that can be undone. The shop's products and FAQs
 * stay, and gain the rows that the new flow brings. An FAQ that tells a value of the old flow goes with that flow.
 */
export function useReplaceFlow() {
  const t = useEditorStrings();
  const { base } = useTenant();
  const { store } = useDraft();

  return async (flow: Sources): Promise<void> => {
    const { sources: old } = store.current();
    const languages = languagesOf(projectOf(flow) ?? openProject({}));
    const table = (file: string, text: string, edits: readonly object[] = []) =>
      api<TableView>("POST", `${base}/draft/table`, { file, text, languages, edits });
    const known = namesIn(flow);
    const gone = namesIn(old).filter((name) => !known.includes(name));
    const isOfOldFlow = (cells: readonly string[]) =>
      [...cells.join("\n").matchAll(PLACEHOLDER)].some(([, name = ""]) => gone.includes(name));

    let next = replaceFlow(old, flow);
    for (const kind of ["products", "faq"] as const) {
      const [file, theirs] = [fileOf(kind, old), fileOf(kind, flow)];
      const [text, brought] = [old[file], flow[theirs]];
      if (text === undefined || (brought === undefined && (kind === "products" || !isOfOldFlow([text])))) continue;
      const [own, { columns, rows }] = await Promise.all([table(file, text), table(theirs, brought ?? "")]);
      const dropped = own.rows.filter((cells) => kind === "faq" && isOfOldFlow(cells));
      const ids = new Set(own.rows.filter((cells) => !dropped.includes(cells)).map(([id]) => id));
      const added = rows.filter(([id]) => !ids.has(id));
      const cellsOf = (row: readonly string[]) => columns.flatMap((column, at) => (row[at] ? [[column, row[at]]] : []));
      const edits = [
        ...dropped.map((cells) => ({ row: own.rows.indexOf(cells), cells: null })),
        ...added.map((row) => ({ cells: Object.fromEntries(cellsOf(row)) })),
      ];
      if (edits.length === 0) continue;
      const lost = dropped.flatMap(([id = ""]) => (added.some(([other]) => other === id) ? [] : id));
      const examples = renamedFaqs(next, new Map(lost.map((id) => [id, undefined])));
      next = withChanges(next, { [file]: (await table(file, text, edits)).text, ...examples });
    }
    if (store.current().sources !== old) throw new Error(t.changedMeanwhile);
    store.change(changesFrom(old, next));
  };
}
