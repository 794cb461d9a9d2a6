import { del, get, set } from "idb-keyval";
import type { StoredDraft } from "#protocol";
import type { Changes } from "./sources.ts";

/** What this browser holds of a draft that the server does not have yet. */
export interface Journal {
  readonly base: string | null;
  readonly changes: Changes;
  /** The server's draft that it was made from. */
  readonly synced: Omit<StoredDraft, "format">;
}

type Saved = ({ readonly format: 2 } & Journal) | ({ readonly format: 1 } & Omit<Journal, "synced">);

export async function readJournal(key: string): Promise<Journal | undefined> {
  const saved = await get<Saved>(key).catch(() => undefined);
  // Format 1 is a whole draft that no server has seen.
  return saved?.format === 1 ? { ...saved, synced: { revision: 0, base: saved.base, changes: {} } } : saved;
}

/** False when the browser refuses. */
export async function writeJournal(key: string, journal: Journal | undefined): Promise<boolean> {
  try {
    await (journal ? set(key, { format: 2, ...journal } satisfies Saved) : del(key));
    return true;
  } catch {
    return false;
  }
}
