import type { Effect, StaffInput, StoredTurn } from "#protocol";
import { segment } from "./keys.ts";
import type { ObjectStore } from "./object-store.ts";

/** Work that a session is owed. It is written before the turn that causes it, so a crash cannot hide that turn. */
export interface Marker {
  readonly kind: "index" | "handoff" | "flag" | "review" | "task" | "remind" | "reply";
  readonly tenant: string;
  readonly id: string;
  /** It is settled once the session is seen at this turn or later, or erased. */
  readonly turn: number;
  /** In milliseconds. */
  readonly at: number;
}

const OF_EFFECT: Record<Effect["type"], Marker["kind"][]> = {
  handoff: ["handoff", "remind"],
  approval: ["handoff", "remind"],
  contact: ["handoff", "remind"],
  message: ["remind"],
  task: ["task"],
};
const OF_ACTION: Partial<Record<StaffInput["action"], Marker["kind"][]>> = {
  reply: ["reply"],
  takeover: ["remind"],
  assign: ["remind"],
};

/** The work that a turn leaves. */
export function owedFor({ effects, input: { staff } }: StoredTurn): Marker["kind"][] {
  const own = (staff && OF_ACTION[staff.action]) ?? [];
  return ["index", ...new Set([...effects.flatMap(({ type }) => OF_EFFECT[type]), ...own])];
}

/** Longer than any write takes. After it, a turn that was announced and has not landed never will. */
const GRACE_MS = 5 * 60_000;
const BODY = Buffer.from(JSON.stringify({ format: 1 }));

const keyOf = ({ kind, tenant, id, turn, at }: Marker) =>
  `pending/${kind}/${at}.${segment(tenant)}.${segment(id)}.${turn}.json`;

/** All of a marker is in its key, so a listing reads them. */
export class Markers {
  readonly #objects: ObjectStore;
  readonly #now: () => Date;

  constructor(objects: ObjectStore, now: () => Date = () => new Date()) {
    this.#objects = objects;
    this.#now = now;
  }

  async add(kind: Marker["kind"], tenant: string, id: string, turn: number): Promise<void> {
    await this.#objects.put(keyOf({ kind, tenant, id, turn, at: this.#now().getTime() }), BODY);
  }

  /** Oldest first. */
  async *list(kind: Marker["kind"]): AsyncIterable<Marker> {
    const prefix = `pending/${kind}/`;
    for await (const key of this.#objects.list(prefix)) {
      const [at, tenant, id, turn] = key.slice(prefix.length).split(".");
      if (tenant && id)
        yield {
          kind,
          tenant: decodeURIComponent(tenant),
          id: decodeURIComponent(id),
          turn: Number(turn),
          at: Number(at),
        };
    }
  }

  isAbandoned({ at }: Marker): boolean {
    return this.#now().getTime() - at > GRACE_MS;
  }

  remove(marker: Marker): Promise<void> {
    return this.#objects.delete(keyOf(marker));
  }
}
