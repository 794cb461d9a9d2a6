import { get, set } from "idb-keyval";
import { api } from "../../kit/index.ts";
import { type Changes, changesFrom, type Published, type Sources, withChanges } from "./sources.ts";

export interface Draft {
  /** The published version that it began from. */
  readonly base: Published;
  readonly sources: Sources;
  /** False when the browser refused to keep it. */
  readonly kept: boolean;
}

interface Saved {
  readonly format: 1;
  readonly base: string | null;
  readonly changes: Changes;
}

export const fetchVersion = async (path: string, version: string | null): Promise<Published> =>
  version === null ? { version, sources: {} } : api("GET", `${path}/versions/${version}`);

/** One account's draft of one tenant. It is kept in this browser, and its tabs share it, so none undoes another. */
export class DraftStore {
  #draft: Draft;
  readonly #key: string;
  readonly #tabs: BroadcastChannel;
  readonly #listeners = new Set<() => void>();

  static async open(key: string, path: string, live: string | null): Promise<DraftStore> {
    const saved = await get<Saved>(key).catch(() => undefined);
    const own = saved?.format === 1 && Object.keys(saved.changes).length > 0 ? saved : undefined;
    const base = await fetchVersion(path, own ? own.base : live).catch((error) => {
      // The store was replaced since. What was typed is still worth keeping.
      if (error.code === "unknown_version") return fetchVersion(path, null);
      throw error;
    });
    return new DraftStore(key, { base, sources: withChanges(base.sources, own?.changes ?? {}), kept: true });
  }

  constructor(key: string, draft: Draft) {
    this.#key = key;
    this.#draft = draft;
    this.#tabs = new BroadcastChannel(key);
    this.#tabs.onmessage = ({ data }) => this.#show(data);
  }

  readonly current = () => this.#draft;

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  change(changes: Changes): void {
    this.rebase(this.#draft.base, withChanges(this.#draft.sources, changes));
  }

  rebase(base: Published, sources = base.sources): void {
    this.#show({ ...this.#draft, base, sources });
    this.#tabs.postMessage(this.#draft);
    void this.#save({ format: 1, base: base.version, changes: changesFrom(base.sources, sources) });
  }

  async #save(saved: Saved): Promise<void> {
    let kept = true;
    try {
      await set(this.#key, saved);
    } catch {
      kept = false;
    }
    if (kept !== this.#draft.kept) this.#show({ ...this.#draft, kept });
  }

  #show(draft: Draft): void {
    this.#draft = draft;
    for (const listener of this.#listeners) listener();
  }
}
