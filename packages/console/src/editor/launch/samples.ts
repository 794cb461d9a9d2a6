import { isTests, openProject, saveProject, withoutSampleDescriptions } from "#edit";
import type { TableView } from "#protocol";
import { api, useTenant } from "../../kit/index.ts";
import { changesFrom, type Sources, withChanges } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { fileOf } from "../tables/use-table.ts";
import { useSetUp } from "./use-set-up.ts";

/** The examples' made-up products, by id, and the draft's products parted into such samples and the shop's own. */
export function useSamples() {
  const examples = useSetUp().data?.examples ?? [];
  const names = new Map(examples.flatMap(({ products }) => Object.entries(products)));
  const products = [...useEditing().products.values()];
  const samples = products.filter(({ id, name }) => names.get(id) === name);
  return { names, samples, own: products.filter((product) => !samples.includes(product)) };
}

/** An example's tests and its rules' descriptions are about its samples, so they go when those do. */
function apartFromSamples(sources: Sources, ids: readonly string[]): Sources {
  const files = Object.fromEntries(Object.entries(sources).filter(([name]) => !isTests(name)));
  const before = openProject(files);
  return withChanges(files, saveProject(files, before, withoutSampleDescriptions(before, ids)));
}

/** An example's files for a shop that has products of its own. */
export function withoutSamples(example: Sources, ids: readonly string[]): Sources {
  const kept = Object.entries(example).filter(([name]) => !/^(products|catalogue)\./.test(name));
  return kept.length < Object.keys(example).length ? apartFromSamples(Object.fromEntries(kept), ids) : example;
}

/** Returns a function that takes the samples out of a draft that began as an example, and has since got products. */
export function useRemoveSamples() {
  const t = useEditorStrings();
  const { base } = useTenant();
  const { store } = useDraft();
  const { languages } = useEditing();
  const ids = useSamples().samples.map(({ id }) => id);

  return async (): Promise<void> => {
    const { sources } = store.current();
    const file = fileOf("products", sources);
    const table = (edits: readonly object[]) =>
      api<TableView>("POST", `${base}/draft/table`, { file, text: sources[file] ?? "", languages, edits });
    const { rows } = await table([]);
    const edits = rows.flatMap(([id = ""], row) => (ids.includes(id) ? { row, cells: null } : []));
    const text = edits.length < rows.length ? (await table(edits)).text : null;
    if (store.current().sources !== sources) throw new Error(t.changedMeanwhile);
    store.change(changesFrom(sources, withChanges(apartFromSamples(sources, ids), { [file]: text })));
  };
}
