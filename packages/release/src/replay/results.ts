import { eventOf } from "#conversation";
import { emptySnapshot, shelfAsRead, step, type Version } from "#engine";
import { mapInSlices } from "#pool";
import type { Served, Stepped, StoredTurn } from "#protocol";
import { matchLanguage } from "#text";
import type { Conversation } from "../stored-conversations.ts";
import { fitEvent } from "./fit-event.ts";

/** Turn by turn, what the conversation gets from a version when its answers and readings are given again. */
export function resultsOn(version: Version, { head, turns }: Conversation): Promise<Served[]> {
  const { flow } = version;
  let snapshot = emptySnapshot(matchLanguage(flow.languages, head.snapshot.language) ?? flow.languages[0]);
  let result: Served | undefined;
  return mapInSlices(turns, (turn) => {
    // Without the picks, which would hide what another version picks.
    const shelf = shelfAsRead(turn.shelf && { items: turn.shelf.items });
    const stepped = step({ version, live: version, shelf }, snapshot, fitEvent(flow, snapshot.facts, eventOf(turn)));
    snapshot = stepped.snapshot;
    result = resultOf(stepped, stepped.state.product_ids, stepped.state.handoff_reason, result);
    return result;
  });
}

/** Turn by turn, what it got at the time. */
export function storedResults({ turns }: Conversation): Served[] {
  let result: Served | undefined;
  return turns.map((turn) => {
    result = resultOf(turn, turn.envelope.product_ids, turn.handoff_reason, result);
    return result;
  });
}

function resultOf(
  { question, effects }: Stepped | StoredTurn,
  product_ids: readonly string[],
  handoff_reason: string | null,
  before: Served | undefined,
): Served {
  const wasUrgent = before?.handoff_reason === handoff_reason && before.urgent;
  const urgent =
    handoff_reason !== null && (wasUrgent || effects.some((effect) => "urgent" in effect && effect.urgent));
  return { product_ids, question: question?.field ?? null, handoff_reason, urgent };
}
