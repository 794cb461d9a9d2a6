import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { TableView } from "#protocol";
import { api, useTenant } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";

export type Kind = "products" | "faq";

export interface RowEdit {
  readonly row?: number;
  readonly cells: Readonly<Record<string, string>> | null;
}

/** A file of the draft as a table. The server rewrites the file, one edit after another, so that its comments stay. */
export function useTable(kind: Kind, languages: readonly string[]) {
  const { base } = useTenant();
  const { sources, store } = useDraft();
  const file = `${kind}.csv` in sources ? `${kind}.csv` : `${kind}.yaml`;
  const text = sources[file] ?? "";
  const [{ table, error }, setRead] = useState<{ table?: TableView; error?: unknown }>({});
  const [past, setPast] = useState<readonly { before: string | null; after: string }[]>([]);
  const edits = useRef<Promise<unknown>>(Promise.resolve());

  const post = <T>(path: string, body: object, signal?: AbortSignal) =>
    api<T>(
      "POST",
      `${base}/draft/${path}`,
      { file, text: store.current().sources[file] ?? "", languages, ...body },
      signal,
    );

  const read = useEffectEvent((wanted: string, signal: AbortSignal) => {
    if (table?.text === wanted) return;
    post<TableView>("table", {}, signal).then(
      (next) => setRead({ table: next }),
      (failure) => signal.aborted || setRead({ error: failure }),
    );
  });
  useEffect(() => {
    const life = new AbortController();
    read(text, life.signal);
    return () => life.abort();
  }, [text]);

  /** `from` is the text that `next` was made from. If the file has changed since, `next` would undo that. */
  function accept(next: TableView, from: string | undefined): void {
    const before = store.current().sources[file];
    if (before !== from) throw new Error(`${file} changed meanwhile.`);
    setPast((steps) => [...steps.slice(-19), { before: before ?? null, after: next.text }]);
    setRead({ table: next });
    store.change({ [file]: next.text });
  }

  function edit(change: RowEdit): Promise<void> {
    const done = edits.current.then(async () => {
      const from = store.current().sources[file];
      accept(await post<TableView>("table", { edits: [change] }), from);
    });
    edits.current = done.catch(() => {});
    return done;
  }

  const last = past.at(-1);
  const undo = () => {
    setPast(past.slice(0, -1));
    store.change({ [file]: last?.before ?? null });
  };
  return {
    file,
    table,
    error,
    stale: table?.text !== text,
    post,
    accept,
    edit,
    undo: last?.after === text ? undo : undefined,
  };
}

export type Sheet = ReturnType<typeof useTable>;
