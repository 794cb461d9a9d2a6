import { isDeepStrictEqual } from "node:util";
import { eventOf } from "#conversation";
import { difference, emptySnapshot, rulesOf, shelfAsRead, step, type Version } from "#engine";
import type { Conversation } from "../stored-conversations.ts";
import type { TurnFault } from "./fault.ts";

/** Takes every turn again on the versions and under the rules that it ran on, and gives the first that comes out otherwise. */
export async function verifyTurns(
  { head, turns }: Conversation,
  open: (id: string) => Promise<Version | undefined>,
): Promise<TurnFault | undefined> {
  let snapshot = emptySnapshot(head.snapshot.language);
  for (const stored of turns) {
    const { turn, envelope, live_version = head.flow_version, trial_version } = stored;
    const [version, live] = [await open(head.flow_version), await open(live_version)];
    const trial = trial_version === undefined ? undefined : await open(trial_version);
    if (!version || !live || (trial_version && !trial)) {
      const id = version ? (live ? trial_version : live_version) : head.flow_version;
      return { kind: "version", turn, detail: `It cannot be replayed: version ${id} is missing or altered.` };
    }
    const rules = rulesOf(stored.rules);
    if (!rules)
      return { kind: "diverged", turn, detail: `It ran under the rules of a later release, ${envelope.release}.` };
    const { state, snapshot: next } = step(
      { version, live, trial, shelf: shelfAsRead(stored.shelf) },
      snapshot,
      eventOf(stored),
      rules,
    );
    const differing = keysThatDiffer(
      {
        changes: Object.fromEntries(stored.changes.map(({ field, value }) => [field, value])),
        status: stored.status,
        handoff_reason: stored.handoff_reason,
        result: stored.result,
        node: envelope.current_node,
        products: envelope.product_ids,
      },
      {
        changes: difference(snapshot.facts, state.facts),
        status: state.status,
        handoff_reason: state.handoff_reason,
        result: state.result,
        node: state.current_node,
        products: state.product_ids,
      },
    );
    if (differing) {
      const detail = `Its replay differs in ${differing}. Release ${envelope.release} wrote it.`;
      return { kind: "diverged", turn, detail };
    }
    snapshot = next;
  }

  const differing = keysThatDiffer(head.snapshot, snapshot);
  if (!differing) return undefined;
  const cause = `turns from ${turns.length} on were removed, or the snapshot was altered`;
  return {
    kind: "removed",
    turn: turns.length,
    detail: `The turns do not lead to the session's snapshot (${differing}): ${cause}.`,
  };
}

/** Through JSON, as the stored side has been. */
function keysThatDiffer(stored: Readonly<Record<string, unknown>>, replayed: object): string {
  const again = JSON.parse(JSON.stringify(replayed));
  return Object.keys({ ...stored, ...again })
    .filter((key) => !isDeepStrictEqual(stored[key], again[key]))
    .join(", ");
}
