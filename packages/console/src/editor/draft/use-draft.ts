import { createContext, use, useSyncExternalStore } from "react";
import type { DraftStore } from "./draft-store.ts";
import { changesFrom } from "./sources.ts";

export const DraftContext = createContext<DraftStore>(null as never);

/** Any panel edits the draft with `store.change({ [file]: text })`, and all the others follow. */
export function useDraft() {
  const store = use(DraftContext);
  const draft = useSyncExternalStore(store.subscribe, store.current);
  return { ...draft, store, changed: Object.keys(changesFrom(draft.base.sources, draft.sources)) };
}
