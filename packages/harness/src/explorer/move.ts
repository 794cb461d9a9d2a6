import { customerFacts, type Flow } from "#engine";
import type { Answers, ExplorerEvent, Facts } from "#protocol";
import type { PathToEnding } from "./customer-inputs.ts";
import { isSame } from "./oracle/conditions.ts";

/** One or more events that count as one step of depth, such as "staff take over, and the customer writes to them". */
export type Move = readonly ExplorerEvent[];

export interface MoveGroup {
  readonly moves: readonly Move[];
  /** How many of them the breadth-first search takes. A random walk may take any. */
  readonly searched: number;
  /** How often a random walk takes this kind. */
  readonly weight: number;
}

export type Write = Omit<Extract<ExplorerEvent, { type: "write" }>, "type">;

export const write = (how: Write): ExplorerEvent => ({ type: "write", ...how });
export const answer = (answers: Answers) => ({ type: "answer", answers }) as const;
export const group = (moves: readonly Move[], searched = 1, weight = 1): MoveGroup => ({ moves, searched, weight });
const alone = (event: ExplorerEvent): Move => [event];
export const single = (events: ExplorerEvent[], searched = 1, weight = 1) => group(events.map(alone), searched, weight);

export const filling = (fields: readonly string[], facts: Facts): ExplorerEvent => ({
  type: "result",
  facts: Object.fromEntries(Object.entries(facts).filter(([field]) => fields.includes(field))),
});

/** All the answers that an ending still needs. The last is a tap of its own, so that Back takes only that one. */
export function answerOn(flow: Flow, { facts, waits }: PathToEnding, known: Facts): Move {
  const given = Object.entries(facts).filter(([field]) => !flow.fields.get(field)?.supplied);
  const own = customerFacts(flow, Object.fromEntries(given));
  const isPhoto = (field: string) => flow.fields.get(field)?.type === "photo";
  const answers = Object.entries(own).map(([field, value]) => [field, isPhoto(field) ? "unsure" : value] as const);
  if (waits === 0 && answers.every(([field, value]) => isSame(known[field], value))) return [];
  const parts = [answers.slice(0, -1), answers.slice(-1)].filter((part) => part.length > 0);
  const filled = given.map(([field]) => field).filter((field) => !Object.hasOwn(own, field));
  return [
    ...parts.map((part) => answer(Object.fromEntries(part))),
    ...(filled.length > 0 ? [filling(filled, facts)] : []),
    ...Array.from({ length: waits }, () => ({ type: "action", action: "go_on" }) as const),
  ];
}
