import { type Flow, isSayable, UNSURE } from "#engine";
import { sampleValuesOf } from "./customer-inputs.ts";
import type { ChatState } from "./in-memory-chat.ts";
import { answer, type MoveGroup, single, write } from "./move.ts";

const MOST_VOLUNTEERED = 4;

/** At a table: signs that it has not asked, told surely or not, and a customer who knows nothing. */
export function signMoves(flow: Flow, { turn, facts }: ChatState): MoveGroup[] {
  const node = flow.nodes.get(turn.state.current_node);
  if (node?.kind !== "identify" || !turn.question) return [];
  const open = node.table.signs
    .filter(({ field }) => isSayable(flow, field) && !Object.hasOwn(facts, field.name))
    .map(({ field }) => field.name);
  const told = [...open.filter((field) => field !== turn.question?.field).slice(0, MOST_VOLUNTEERED), node.identifies];
  const volunteered = told.flatMap((field) => sampleValuesOf(flow, field).map((value) => ({ [field]: value })));
  const all = (at: number) =>
    Object.fromEntries(open.map((field) => [field, sampleValuesOf(flow, field).at(at) ?? UNSURE]));
  return [
    single(
      volunteered.map((facts) => write({ read: "surely", facts })),
      1,
      3,
    ),
    single(
      volunteered.map((facts) => write({ read: "in_doubt", facts })),
      0,
      1,
    ),
    single([all(0), all(-1)].map(answer), 2, 2),
    single([answer({ [turn.question.field]: UNSURE })], 0, 12),
  ];
}
