import { collectedFields, type Flow, isContact, isHandoff, REMINDER_ADDRESS, UNSURE, withAnswers } from "#engine";
import type { Facts, SessionHead, StoredTurn } from "#protocol";
import { factsAfter } from "../history/facts-after.ts";
import { helpIn } from "../inbox/standing.ts";

/** A customer's wish to be contacted. A conversation has at most one. */
export interface LeadRequest {
  /** The latest hand-off at which they asked. */
  readonly turn: StoredTurn;
  readonly reason: string;
  /** What was known by the end of it. */
  readonly facts: Facts;
  /** The details that they gave for it, as they last corrected them. */
  readonly contact: Facts;
  /** Those details are enough to reach them. */
  readonly hasLeftContact: boolean;
  /** They asked for a person on a channel, and so expect an answer at the number that they wrote from. */
  readonly isOnChannel: boolean;
}

/**
 * Whether the customer has asked to be contacted, and has left a way to do it. A detail that they took back is gone.
 * One that the flow merely forgot, as at Another problem, still stands.
 */
export function leadRequestOf(flow: Flow, head: SessionHead, turns: readonly StoredTurn[]): LeadRequest | undefined {
  if (head.generated || !turns.some(isForStaff)) return undefined;
  let facts: Facts = {};
  let contact: Facts = {};
  let request: Pick<LeadRequest, "turn" | "reason" | "facts"> | undefined;
  let askedForPerson: StoredTurn | undefined;
  for (const turn of turns) {
    facts = factsAfter(facts, turn);
    contact = withAnswers(contact, correctionsIn(turn, contact));
    const handoff = turn.effects.find(({ type }) => type === "handoff");
    if (handoff?.reason === "customer_request") askedForPerson = turn;
    const leavesHandoff = turns[turn.turn - 1]?.status === "handed_off" && turn.status !== "handed_off";
    if (leavesHandoff && turn.envelope.route === "back") askedForPerson = undefined;
    if (!isForStaff(turn) && turn.status !== "handed_off") continue;

    contact = withAnswers(contact, detailsAt(flow, turn, facts));
    if (handoff || !request) request = { turn, reason: handoff?.reason ?? turn.handoff_reason ?? "follow_up", facts };
    else request = { ...request, facts };
  }
  if (!request) return undefined;

  const given = Object.fromEntries(Object.entries(contact).filter(([, value]) => value !== UNSURE));
  // Whoever skipped the question for their phone has declined to be called.
  const keepsNumber = Object.keys(contact).some((name) => formatOf(flow, name) === "phone" && !(name in given));
  const isOnChannel =
    head.channel !== undefined && !keepsNumber && askedForPerson !== undefined && stands(head, turns, askedForPerson);
  const hasLeftContact = canBeReached(flow, given);
  return isOnChannel || hasLeftContact ? { ...request, contact: given, hasLeftContact, isOnChannel } : undefined;
}

const isForStaff = ({ effects }: StoredTurn) => effects.some(({ type }) => type === "handoff" || type === "contact");

function correctionsIn({ changes, envelope }: StoredTurn, contact: Facts) {
  const own = changes.filter(({ source }) => source !== "rule" || envelope.route === "back");
  return Object.fromEntries(own.flatMap(({ field, value }) => (Object.hasOwn(contact, field) ? [[field, value]] : [])));
}

/** The answers to what this hand-off collects, skipped ones too. */
function detailsAt(flow: Flow, { envelope }: StoredTurn, facts: Facts): Facts {
  const node = flow.nodes.get(envelope.current_node);
  const names = [...(node && isHandoff(node) ? node.collect : []), ...flow.handoff.collect];
  return Object.fromEntries(Object.entries(facts).filter(([name]) => names.includes(name) && isDetail(flow, name)));
}

/** A request for a person lapses when the bot goes on to solve the problem. */
const stands = ({ snapshot }: SessionHead, turns: readonly StoredTurn[], request: StoredTurn) =>
  snapshot.custody.call !== "none" || attendedAt(turns, request) !== undefined;

/** The first turn since a request in which staff helped. */
export const attendedAt = (turns: readonly StoredTurn[], request: StoredTurn) =>
  turns[helpIn(turns).find((turn) => turn >= request.turn) ?? -1];

function formatOf(flow: Flow, name: string) {
  const field = flow.fields.get(name);
  return field?.type === "text" && (field.format === "phone" || field.format === "email") ? field.format : undefined;
}

/** A name alone reaches nobody. Where no hand-off asks for a phone or an email as such, any detail may be one. */
function canBeReached(flow: Flow, contact: Facts): boolean {
  const hasFormats = detailFieldsOf(flow).some((name) => formatOf(flow, name));
  return Object.keys(contact).some((name) => !hasFormats || formatOf(flow, name));
}

/** The fields that a lead's contact can have, in the order in which they are asked. */
export const detailFieldsOf = (flow: Flow) => [...collectedFields(flow)].filter((name) => isDetail(flow, name));

/** A choice that the flow itself also asks for is an answer, and no contact detail. */
function isDetail(flow: Flow, name: string): boolean {
  const type = flow.fields.get(name)?.type;
  return name !== REMINDER_ADDRESS.name && (type === "text" || (type !== "photo" && isContact(flow, name)));
}
