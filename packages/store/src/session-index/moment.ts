import { sql } from "kysely";
import { type Metric, type SessionItem, tallyName, tallyParts } from "#protocol";
import type { Moment, Tallies, Total } from "./session-index.ts";
import { storable } from "./storable.ts";

/** A customer who has been silent for longer has abandoned the conversation. */
const SILENCE_MS = 30 * 60_000;

export const goingSince = (now: Date) => new Date(now.getTime() - SILENCE_MS).toISOString();

type Stored = Pick<SessionItem, "resolution" | "inbox" | "assignee" | "awaits_staff" | "helped"> & {
  readonly active_at: string;
};

const WAITS_AGAIN = { inbox: "waiting", assignee: null, awaits_staff: true, helped: false } as const;

export function standingAt<T extends Stored>({ active_at, ...stored }: T, { goingSince, departed = [] }: Moment) {
  const isGoing = stored.resolution === "abandoned" && active_at > goingSince;
  const isOrphaned = stored.assignee !== null && departed.includes(stored.assignee);
  return { ...stored, ...(isGoing && { resolution: "going" as const }), ...(isOrphaned && WAITS_AGAIN) };
}

const isHeldByOneOf = (names: readonly string[]) =>
  names.length === 0 ? sql`false` : sql`(s.assignee is not null and s.assignee in (${sql.join(names.map(storable))}))`;

/** The conditions on a row `s`. The bound on `updated_at` is one that an index has. */
export function conditionsAt({ goingSince, departed = [], programs = [] }: Moment) {
  return {
    isGoing: sql`(s.resolution = 'abandoned' and s.updated_at > ${goingSince} and s.active_at > ${goingSince})`,
    isOrphaned: isHeldByOneOf(departed),
    isHeldByProgram: isHeldByOneOf(programs),
  };
}

/** The metrics whose names end with a resolution. */
const BY_RESOLUTION: readonly Metric[] = ["fate", "fate_at_node", "fate_at_ending", "fate_at_try", "trial"];

/** What to add to the totals for a session that is still going. */
export const changesWhileGoing = (tallies: Tallies): Total[] =>
  BY_RESOLUTION.flatMap((metric) =>
    Object.entries(tallies[metric] ?? {}).flatMap(([name, value]) => {
      const parts = tallyParts(name);
      if (parts.pop() !== "abandoned") return [];
      return [
        { metric, name, value: -value },
        { metric, name: [...parts, "going"].reduce(tallyName), value },
      ];
    }),
  );

/** What to add to the totals for a session whose assignee has left. */
export const changesWhileOrphaned = ({ helped = {} }: Tallies): Total[] => [
  { metric: "inbox", name: "assigned", value: -1 },
  { metric: "inbox", name: "waiting", value: 1 },
  ...Object.entries(helped).map(([name, value]) => ({ metric: "helped", name, value: -value })),
];
