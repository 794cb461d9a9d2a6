import type { StoredDraft } from "#protocol";
import { readLargeRecord, writeLargeRecord } from "#unsent";

/** What this browser holds of a draft that the server does not have yet. */
interface Journal extends Pick<StoredDraft, "base" | "changes"> {
  /** The server's draft that these changes were made to. */
  readonly synced: Omit<StoredDraft, "format">;
  /** The last save that had no response yet. The server may have it, and it is then no other computer's work. */
  readonly unanswered?: Pick<StoredDraft, "base" | "changes">;
}

type Saved = ({ readonly format: 2 } & Journal) | ({ readonly format: 1 } & Omit<Journal, "synced">);

export async function readJournal(key: string): Promise<Journal | undefined> {
  const saved = await readLargeRecord<Saved>(key);
  // Format 1 is a whole draft that no server has seen.
  return saved?.format === 1 ? { ...saved, synced: { revision: 0, base: saved.base, changes: {} } } : saved;
}

export const writeJournal = (key: string, journal: Journal | undefined) =>
  writeLargeRecord(key, journal && ({ format: 2, ...journal } satisfies Saved));
