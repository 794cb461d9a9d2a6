import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { examplesOfFaqs, renamedFaqs } from "#edit";
import type { TableView } from "#protocol";
import { api, useTenant } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { useTableStrings } from "./strings.ts";
import { asWritten, withExport } from "./with-export.ts";

export type TableKind = "products" | "faq";

export const fileOf = (kind: TableKind, sources: Sources) =>
  `${kind}.csv` in sources ? `${kind}.csv` : `${kind}.yaml`;

/** A row where it was seen. It may have moved by the time that its edit is made. */
export interface RowAt {
  readonly row: number;
  readonly id: string;
}

export function idsGone(before: TableView, after: TableView): string[] {
  const left = new Set(after.rows.map(([id]) => id));
  return before.rows.flatMap(([id]) => (id === undefined || left.has(id) ? [] : id));
}

/** A file of the draft as a table. The server rewrites the file, one edit after another, so that its comments stay. */
export function useTable(kind: TableKind) {
  const t = useTableStrings();
  const editor = useEditorStrings();
  const { base } = useTenant();
  const { sources, store } = useDraft();
  const { project, languages, products } = useEditing();
  const file = fileOf(kind, sources);
  const text = sources[file] ?? "";
  const [{ table, error }, setRead] = useState<{ table?: TableView; error?: unknown }>({});
  const edits = useRef({ queue: Promise.resolve() as Promise<unknown>, table, renamed: new Map<string, string>() });

  const isOverExport = kind === "products" && Object.keys(sources).some((name) => /^catalogue\.\w+$/.test(name));
  const shown = useMemo(
    () => table && (isOverExport ? withExport(table, products) : asWritten(table)),
    [table, isOverExport, products],
  );

  const post = <T>(path: string, body: object, signal?: AbortSignal) =>
    api<T>(
      "POST",
      `${base}/draft/${path}`,
      { file, text: store.current().sources[file] ?? "", languages, ...body },
      signal,
    );

  function show(next: TableView): void {
    edits.current.table = next;
    setRead({ table: next });
  }
  const read = (signal?: AbortSignal) =>
    post<TableView>("table", {}, signal).then(show, (failure) => signal?.aborted || setRead({ error: failure }));
  const follow = useEffectEvent((wanted: string, signal: AbortSignal) => table?.text === wanted || read(signal));
  useEffect(() => {
    const controller = new AbortController();
    follow(text, controller.signal);
    return () => controller.abort();
  }, [text]);

  /**
   * `from` is the text that `next` was made from. If the file has changed since, `next` would undo that. The examples
   * of an FAQ that `next` lacks go to `heir`, its new id, or else go with it.
   */
  function accept(next: TableView, from: string | undefined, before = edits.current.table, heir?: string): void {
    const { sources: now } = store.current();
    if (now[file] !== from) throw new Error(editor.changedMeanwhile);
    const gone = kind === "faq" && before && before.text === from ? idsGone(before, next) : [];
    show(next);
    store.change({ [file]: next.text, ...renamedFaqs(now, new Map(gone.map((id) => [id, heir]))) });
  }

  function placeOf({ rows }: TableView, { row, id }: RowAt): number | undefined {
    const ids = rows.map(([first]) => first);
    const found = ids[row] === id ? row : ids.indexOf(ids.includes(id) ? id : edits.current.renamed.get(id));
    if (found >= 0) return found;
    // A product of the export gets its row with the first cell that staff write.
    if (!isOverExport || !products.has(id)) throw new Error(t.rowGone(id));
  }

  /** With no row it adds one, and with no cells it removes one. */
  function edit(at: RowAt | undefined, cells: Readonly<Record<string, string>> | null): Promise<void> {
    const done = edits.current.queue.then(async () => {
      const [from, held] = [store.current().sources[file], edits.current.table];
      const before = at && (held?.text === from && held ? held : await post<TableView>("table", {}));
      const row = at && before && placeOf(before, at);
      const change = at && row === undefined ? { cells: { id: at.id, ...cells } } : { row, cells };
      const next = await post<TableView>("table", { text: from ?? "", edits: [change] });
      accept(next, from, before, cells?.id?.trim());
      if (at && cells?.id) edits.current.renamed.set(at.id, cells.id);
    });
    edits.current.queue = done.catch(() => {});
    return done;
  }

  /** A request about the file, as it is once the edits under way are made. */
  const ask: typeof post = (...request) => edits.current.queue.then(() => post(...request));

  const examplesOf = (ids: readonly string[]) => (kind === "faq" ? examplesOfFaqs(project, ids) : []);

  return { examplesOf, file, isOverExport, table: shown, error, ask, accept, edit, retry: () => read() };
}

export type Sheet = ReturnType<typeof useTable>;
