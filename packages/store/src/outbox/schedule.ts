import { unescape as unescaped } from "node:querystring";
import { segment } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import type { Markers } from "./markers.ts";

export const SCHEDULE_ROOT = "scheduled/";

/** Enough for any date, so that the order of keys is the order of times. */
const DIGITS = 16;
/** A listing finds only what pub/sub lost from a worker that has since died, or what a restore brought back. */
const SELDOM_MS = 15 * 60_000;
/** Asking the embedded store costs nothing. */
const OFTEN_MS = 2_000;
/** How many entries become markers in one go. */
const AT_ONCE = 25;
const BODY = Buffer.from(JSON.stringify({ format: 1 }));

/** A session that is owed a `reminder` marker at some later time. */
export interface ScheduleEntry {
  readonly tenant: string;
  readonly id: string;
  /** In milliseconds. */
  readonly due: number;
  /** Tells it from an earlier entry for the same time, which another worker may still be about to delete. */
  readonly serial: number;
}

const folderOf = (tenant: string) => `${SCHEDULE_ROOT}${segment(tenant)}/`;

export const keyOfEntry = ({ tenant, id, due, serial }: ScheduleEntry) =>
  `${folderOf(tenant)}${String(due).padStart(DIGITS, "0")}.${segment(id)}.${serial}.json`;

export function parseEntryKey(key: string): ScheduleEntry | undefined {
  const [, tenant, due, id = "", serial] = /^scheduled\/([^/]+)\/(\d+)\.([^.]+)\.(\d+)\.json$/.exec(key) ?? [];
  if (tenant === undefined) return undefined;
  return { tenant: unescaped(tenant), id: unescaped(id), due: Number(due), serial: Number(serial) };
}

/** Where a session keeps a note of each of its entries, by which an erasure finds them. */
interface EntryNotes {
  /** False when the session has been erased. */
  put(entry: ScheduleEntry): Promise<boolean>;
  delete(entry: ScheduleEntry): Promise<void>;
}

/**
 * Work that is owed later. It lies outside `pending/`, by tenant and in the order of time. A process remembers only
 * each tenant's earliest time, so waiting costs the same for one entry as for any number.
 */
export class Schedule {
  readonly #objects: ObjectStore;
  readonly #markers: Markers;
  readonly #notes: EntryNotes;
  readonly #earliest = new Map<string, { due: number; readonly listedAt: number }>();
  #isListening = false;

  constructor(objects: ObjectStore, markers: Markers, notes: EntryNotes) {
    this.#objects = objects;
    this.#markers = markers;
    this.#notes = notes;
  }

  async add(entry: ScheduleEntry): Promise<void> {
    const key = keyOfEntry(entry);
    if (!(await this.#notes.put(entry))) return;
    await this.#objects.put(key, BODY);
    // An erasure between those two writes has found the note, and no entry to delete.
    if (await this.#notes.put(entry)) this.#markers.pubsub.publish(key);
  }

  /** Turns some of the entries that are due into markers. While none is due, it seldom costs a request. */
  async release(tenant: string, now: Date): Promise<void> {
    this.#listen();
    const known = this.#earliest.get(tenant);
    const interval = this.#objects.commitsTogether ? OFTEN_MS : SELDOM_MS;
    const hasDue = known !== undefined && known.due <= now.getTime();
    if (known && !hasDue && performance.now() - known.listedAt < interval) return;

    // In place before the listing, so that an entry which is published meanwhile lowers it.
    const next = { due: Infinity, listedAt: performance.now() };
    this.#earliest.set(tenant, next);
    try {
      const entries = await this.#first(tenant, hasDue ? AT_ONCE + 1 : 1);
      const due = entries.slice(0, AT_ONCE).filter((entry) => entry.due <= now.getTime());
      await Promise.all(due.map((entry) => this.#release(entry)));
      // If all that were read are due, more may lie behind them.
      next.due = Math.min(next.due, (entries[due.length] ?? due.at(-1))?.due ?? Infinity);
    } catch (error) {
      this.#earliest.delete(tenant);
      throw error;
    }
  }

  /** The marker comes first, so a crash repeats the work and cannot lose it. */
  async #release(entry: ScheduleEntry) {
    await this.#markers.add("reminder", entry.tenant, entry.id, 0);
    await this.#objects.delete(keyOfEntry(entry));
    await this.#notes.delete(entry);
  }

  async #first(tenant: string, count: number): Promise<ScheduleEntry[]> {
    const entries: ScheduleEntry[] = [];
    for await (const key of this.#objects.list(folderOf(tenant), count)) {
      const entry = parseEntryKey(key);
      if (entry && entries.push(entry) === count) break;
    }
    return entries;
  }

  /** Only a process that releases entries needs to hear of them. */
  #listen() {
    if (this.#isListening) return;
    this.#isListening = true;
    const { pubsub } = this.#markers;
    pubsub.on("connected", () => this.#earliest.clear());
    pubsub.on("key", (key) => {
      const entry = parseEntryKey(key);
      const known = entry && this.#earliest.get(entry.tenant);
      if (known) known.due = Math.min(known.due, entry.due);
    });
  }
}
