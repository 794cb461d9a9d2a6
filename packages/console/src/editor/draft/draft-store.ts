import type { StoredDraft } from "#protocol";
import { ApiError, api } from "../../kit/index.ts";
import { History } from "./history.ts";
import { readJournal, writeJournal } from "./journal.ts";
import { merge } from "./merge.ts";
import { type Changes, changesFrom, holdsMessages, type Published, type Sources, withChanges } from "./sources.ts";
import { withoutErased } from "./without-erased.ts";
import {
  areSame,
  isSameCopy,
  isUntouched,
  loadCopy,
  loadServerCopy,
  type ServerCopy,
  toStored,
  type WorkingCopy,
} from "./working-copy.ts";

const PAUSE_MS = 600;
const RETRY_MS = 5_000;

interface TabMessage extends WorkingCopy {
  readonly synced: ServerCopy;
  /** When the draft was last edited. */
  readonly edition: number;
}

export interface Draft extends TabMessage {
  /** False when the browser refused to store the edits that the server lacks. */
  readonly isStored: boolean;
  readonly failure?: unknown;
  /** The server's draft, when another computer has changed the same things as this one. */
  readonly conflict?: ServerCopy;
  /** How often this tab has removed an erased conversation's words from the draft. */
  readonly erasedTimes?: number;
}

/** `erasures` changes whenever copies of a customer's words are erased. */
type DraftResponse = StoredDraft & { readonly erasures?: number };

export const mergeBaseOf = ({ base, synced }: Draft) => (isUntouched(synced) ? base : synced).sources;

/** One account's draft of one tenant. The server holds it, and this browser holds each edit until the server has it. */
export class DraftStore {
  readonly history = new History();
  #draft: Draft;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Saves that got no response, so the server may have them. */
  #unanswered: WorkingCopy[] = [];
  /** The server's `erasures` when erased words were last removed here. */
  #erasures: number | undefined;
  readonly #key: string;
  readonly #path: string;
  readonly #tabs: BroadcastChannel;
  readonly #listeners = new Set<() => void>();

  static async open(key: string, path: string): Promise<DraftStore> {
    const journal = await readJournal(key);
    const synced = journal
      ? { revision: journal.synced.revision, ...(await loadCopy(path, journal.synced)) }
      : await loadServerCopy(path, await api<StoredDraft>("GET", `${path}/draft`));
    const { base, sources } = journal ? await loadCopy(path, journal, synced.base) : synced;
    const store = new DraftStore(key, path, { base, sources, synced, edition: 0, isStored: true });
    if (journal?.unanswered) store.#unanswered = [await loadCopy(path, journal.unanswered, base)];
    if (journal) await store.sync();
    return store;
  }

  constructor(key: string, path: string, draft: Draft) {
    [this.#key, this.#path, this.#draft] = [key, path, draft];
    this.#tabs = new BroadcastChannel(key);
    this.#tabs.onmessage = ({ data: { synced, ...edited } }: MessageEvent<TabMessage>) => {
      if (edited.edition > this.#draft.edition) this.#setState(edited);
      if (synced.revision > this.#draft.synced.revision)
        this.#setState({ synced, failure: undefined, conflict: undefined });
      // The tab that made the edit sends it, unless it is closed first.
      this.#saveIn(RETRY_MS);
    };
  }

  readonly current = () => this.#draft;

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** An edit that can be undone. Those of one `tag` that follow each other are undone together. */
  change(changes: Changes, tag?: string): void {
    const { base, sources } = this.#draft;
    const next = withChanges(sources, changes);
    const after = changesFrom(sources, next);
    if (Object.keys(after).length === 0) return;
    this.history.record({ before: changesFrom(next, sources), after }, tag, performance.now());
    this.rebase(base, next);
  }

  rebase(base: Published, sources = base.sources): void {
    this.#persist({ base, sources, edition: Math.max(Date.now(), this.#draft.edition + 1) });
    this.#saveIn(PAUSE_MS);
  }

  /** False when the files have since been changed elsewhere in a way that conflicts. The entry is then skipped. */
  async undoOrRedo(direction: "undo" | "redo"): Promise<boolean> {
    const entry = this.history[direction].at(-1);
    if (!entry) return true;
    const { base, sources: theirs } = this.#draft;
    const three = { base: withChanges(theirs, entry.after), mine: withChanges(theirs, entry.before), theirs };
    const { conflicts, sources } = await merge(this.#path, three);
    if (this.#draft.sources !== theirs) return this.undoOrRedo(direction);
    this.history.take(direction, conflicts.length === 0);
    this.rebase(base, conflicts.length === 0 ? sources : theirs);
    return conflicts.length === 0;
  }

  /** Adopts the server's draft, with `sources` as the result of merging it with this one. */
  acceptMerge(theirs: ServerCopy, sources: Sources): void {
    const { base, synced } = this.#draft;
    this.#setState({ synced: theirs, conflict: undefined });
    const hasMoved = isUntouched(synced) || theirs.base.version !== synced.base.version;
    this.rebase(hasMoved ? theirs.base : base, sources);
  }

  /** Pulls what another computer has saved, and pushes what the server lacks. It never rejects, and retries. */
  readonly sync = (pulls = true): Promise<unknown> => {
    this.#queue = this.#queue.then(async () => {
      try {
        if (pulls) await this.#pull();
        while (!this.#draft.conflict && !(await this.#push())) await this.#pull();
        if (this.#draft.failure) this.#setState({ failure: undefined });
      } catch (failure) {
        this.#setState({ failure });
        if (!(failure instanceof ApiError && [413, 422].includes(failure.status))) this.#saveIn(RETRY_MS);
      }
    });
    return this.#queue;
  };

  /** False when the server has a revision that this browser has not seen. */
  async #push(): Promise<boolean> {
    const { base, sources, synced } = this.#draft;
    const sent = { base, sources };
    if (isSameCopy(sent, synced)) return true;
    this.#unanswered = [...this.#unanswered.slice(-19), sent];
    this.#writeJournal();
    try {
      const body = { revision: synced.revision, ...toStored(sent) };
      const saved = await api<{ revision: number; erased_words_in?: string[] }>("PUT", `${this.#path}/draft`, body);
      this.#unanswered = [];
      this.#persist({ synced: { ...sent, revision: saved.revision } });
      if (saved.erased_words_in) await this.#dropErased();
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.code === "stale_draft") return false;
      throw error;
    }
  }

  async #pull(): Promise<void> {
    const { synced, conflict } = this.#draft;
    const stored = await api<DraftResponse>("GET", `${this.#path}/draft`);
    if (stored.erasures !== this.#erasures) {
      await this.#dropErased();
      this.#erasures = stored.erasures;
      return this.#pull();
    }
    if (stored.revision === (conflict ?? synced).revision) return;
    const theirs = await loadServerCopy(this.#path, stored, synced.base);
    const mine = this.#draft;
    if (mine.synced !== synced) return this.#pull();
    const hasNothingNew =
      // A lower revision is of a store that was restored, and has lost work that this browser still has.
      theirs.revision < synced.revision ||
      this.#unanswered.some((sent) => isSameCopy(sent, theirs)) ||
      (isUntouched(theirs) && isUntouched(synced));
    if (hasNothingNew) return this.#persist({ synced: theirs, conflict: undefined });
    const merged = await merge(this.#path, { base: mergeBaseOf(mine), mine: mine.sources, theirs: theirs.sources });
    if (this.#draft.sources !== mine.sources) return this.#pull();
    if (merged.conflicts.length > 0) this.#setState({ conflict: theirs });
    else this.acceptMerge(theirs, merged.sources);
  }

  /** Takes erased words out of all that this browser holds, as the server has out of its own. */
  async #dropErased(): Promise<void> {
    const held = this.#draft;
    const [{ base, sources }, synced, ...unanswered] = await Promise.all([
      withoutErased(this.#path, held),
      withoutErased(this.#path, held.synced),
      // The journal holds the last of these.
      ...this.#unanswered.slice(-1).map((sent) => withoutErased(this.#path, sent)),
    ]);
    if (this.#draft.sources !== held.sources || this.#draft.synced !== held.synced) return this.#dropErased();
    this.history.forget(holdsMessages);
    this.#unanswered = [...this.#unanswered.slice(0, -1), ...unanswered];
    if (!areSame(sources, held.sources)) this.#setState({ erasedTimes: (held.erasedTimes ?? 0) + 1 });
    // `edition` stays: each tab does this for itself, and must not overwrite the others' edits.
    this.#persist({ base, sources, synced, conflict: undefined });
  }

  #saveIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.sync(false), ms);
  }

  #persist(change: Partial<Draft>): void {
    this.#setState(change);
    const { base, sources, synced, edition } = this.#draft;
    this.#tabs.postMessage({ base, sources, synced, edition } satisfies TabMessage);
    this.#writeJournal();
  }

  #writeJournal(): void {
    const { synced } = this.#draft;
    const last = this.#unanswered.at(-1);
    const unsent = isSameCopy(this.#draft, synced)
      ? undefined
      : {
          ...toStored(this.#draft),
          synced: { revision: synced.revision, ...toStored(synced) },
          unanswered: last && toStored(last),
        };
    void writeJournal(this.#key, unsent).then(
      (isStored) => isStored === this.#draft.isStored || this.#setState({ isStored }),
    );
  }

  #setState(change: Partial<Draft>): void {
    this.#draft = { ...this.#draft, ...change };
    for (const listener of this.#listeners) listener();
  }
}
