import { type Flow, isEmail, REMINDER_ADDRESS, reminderAddressOf } from "#engine";
import type { Facts, StoredTurn } from "#protocol";
import { factsAfter } from "../history/facts-after.ts";
import { contactOf } from "./contact.ts";

interface GivenAddress extends Pick<StoredTurn, "mac" | "at"> {
  readonly address: string;
}

/** The first address that a hand-off collected. Any other that the flow asks for may be somebody else's. */
export function mailAddressOf(flow: Flow, facts: Facts): string | undefined {
  const found = Object.entries(contactOf(flow, facts)).find(([name]) => isEmail(flow.fields.get(name)));
  return found && String(found[1]);
}

/**
 * The address whose links open the conversation, and those that the customer has corrected or taken back. One that the
 * flow merely forgot, as at Another problem, still stands: the customer may be writing through its link.
 */
export function addressHistory(flow: Flow, turns: readonly StoredTurn[]) {
  const isRead = (name: string) => isEmail(flow.fields.get(name)) && name !== REMINDER_ADDRESS.name;
  return historyOf(turns, isRead, (facts) => mailAddressOf(flow, facts));
}

/** The same for the address that was given for reminders, whose links live and die apart from those of a hand-off. */
export function reminderAddressHistory(turns: readonly StoredTurn[]) {
  return historyOf(
    turns,
    (name) => name === REMINDER_ADDRESS.name,
    (facts) => reminderAddressOf({ facts }),
  );
}

function historyOf(
  turns: readonly StoredTurn[],
  isRead: (field: string) => boolean,
  addressIn: (facts: Facts) => string | undefined,
) {
  const withdrawn: GivenAddress[] = [];
  let current: GivenAddress | undefined;
  let facts: Facts = {};
  for (const turn of turns) {
    const changes = turn.changes.filter(({ field }) => isRead(field));
    if (changes.length === 0) continue;
    facts = factsAfter(facts, { ...turn, changes });
    const address = addressIn(facts)?.toLowerCase();
    const isForgotten = turn.envelope.route !== "back" && changes.every(({ source }) => source === "rule");
    if (address === current?.address || (address === undefined && isForgotten)) continue;
    if (current) withdrawn.push(current);
    current = address === undefined ? undefined : { address, mac: turn.mac, at: turn.at };
  }
  return { current, withdrawn };
}
