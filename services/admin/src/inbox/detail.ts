import {
  adviceGiven,
  channelStateOf,
  contactOf,
  factsAfter,
  identifiedOf,
  phonesOf,
  problemsOf,
  resultOfProblem,
  stateAt,
  transcriptOf,
} from "#conversation";
import { type Flow, factOf, figuresOf, gravestEmergency, summaryOf, TRAIL, UNSURE, Wording } from "#engine";
import type { Delivery, Facts, FieldInput, SessionDetail, State, StoredTurn, TranscriptLine } from "#protocol";
import { matchLanguage } from "#text";
import type { Scope } from "../route.ts";
import { approvalOf } from "./approval.ts";
import { followUpsOf } from "./follow-ups.ts";
import { type OpenedSession, overviewNow } from "./open-session.ts";

/** Why a mail server took no mail at all may name the operator's hosts and accounts. */
const withoutOperatorsOutcome = (delivery: Delivery): Delivery =>
  delivery.cause && delivery.cause !== "bad_address" ? { ...delivery, outcome: null } : delivery;

/** A session as staff see it: whole, since they must be able to call the customer back. */
export async function detailOf(scope: Scope, opened: OpenedSession, wanted = ""): Promise<SessionDetail> {
  const { sessions, now } = scope.ports;
  const { settings } = scope.tenant;
  const { session, flow, live, reviews, thread } = opened;
  const { tenant, id, snapshot, channel } = session.head;
  const turns = await session.turnsInSlices();
  const languageIn = ({ languages }: Flow) => matchLanguage(languages, wanted) ?? snapshot.language;
  const summary = summaryOf(flow, languageIn(flow), snapshot.facts, snapshot.measures);
  const contact = contactOf(flow, snapshot.facts);
  const states = statesOf(flow, turns);
  const state = stateAt(flow, snapshot.facts, session.last);
  const problems = problemsOf(turns);
  const given = problems.length > 1 ? adviceGiven(flow, problems) : [];
  return {
    ...overviewNow(opened, turns),
    state: {
      ...state,
      emergency: gravestEmergency(snapshot.custody),
      evidence: snapshot.evidence,
    },
    ...approvalOf(flow, session, languageIn(flow)),
    turns: turns.map(({ turn, at, input, asked, model, changes, envelope }, index) => ({
      turn,
      at,
      input,
      asked,
      model,
      changes: changes.filter(({ field }) => field !== TRAIL),
      envelope,
      state: states[index] as State,
      corrections: correctionsOf(flow, { input, changes }, states[index - 1]?.facts ?? {}),
    })),
    reviews,
    transcript: linesOf(opened, turns),
    question: session.last.question,
    summary,
    figures: figuresOf(new Wording(flow, languageIn(flow)), { ...state.facts, ...state.outcomes }),
    identified: identifiedOf(flow, languageIn(flow), snapshot.facts),
    follow_ups: followUpsOf(opened, languageIn(flow), now()),
    contact: summary.filter(({ field }) => Object.hasOwn(contact, field)),
    phones: phonesOf(flow, snapshot.facts, settings),
    problems: problems.slice(0, -1).map(({ turns: [first], last: { status, envelope }, facts }, at) => ({
      turn: first?.turn ?? 0,
      status,
      result: resultOfProblem(problems, given, at),
      current_node: envelope.current_node,
      product_ids: envelope.product_ids,
      summary: summaryOf(flow, languageIn(flow), facts),
      identified: identifiedOf(flow, languageIn(flow), facts),
    })),
    fields: inputsOf(live.flow, languageIn(live.flow)),
    deliveries: (await sessions.of(tenant, id, "deliveries").all())
      .map((delivery) => (scope.actor.isOperator ? delivery : withoutOperatorsOutcome(delivery)))
      .sort((a, b) => a.event.turn - b.event.turn),
    thread: channel && thread ? channelStateOf(settings, channel, turns, thread, now()) : null,
  };
}

/** What an approval changed besides its own decision. */
export function correctionsOf(flow: Flow, { input, changes }: Pick<StoredTurn, "input" | "changes">, before: Facts) {
  const node = flow.nodes.get(input.staff?.result?.node ?? "");
  if (!input.staff || !node || !("mayEdit" in node)) return undefined;
  const { by } = input.staff;
  return changes
    .filter(({ field, source }) => source === "approve" && node.mayEdit.includes(field))
    .map(({ field, value }) => ({ field, before: factOf(before, field) ?? null, after: value, by }));
}

export function statesOf(flow: Flow, turns: readonly StoredTurn[]): State[] {
  let facts: Facts = {};
  return turns.map((turn) => {
    facts = factsAfter(facts, turn);
    return stateAt(flow, facts, turn);
  });
}

export function linesOf({ context, session }: OpenedSession, turns: readonly StoredTurn[]): TranscriptLine[] {
  const messages = transcriptOf(context, session.head, turns);
  return turns.flatMap(({ turn, at, input }, index) =>
    (messages[index] ?? []).map((line) => ({
      ...line,
      turn,
      at,
      by: line.role === "staff" ? input.staff?.by : undefined,
    })),
  );
}

/** The input of every field. A summary in which all are unsure gives each its option for "I don't know". */
function inputsOf(flow: Flow, language: string): FieldInput[] {
  const unknown = Object.fromEntries([...flow.fields.keys()].map((name) => [name, UNSURE]));
  return summaryOf(flow, language, unknown).map(({ value: _, text: __, ...input }) => ({
    ...input,
    sensitive: flow.fields.get(input.field)?.sensitive ?? false,
  }));
}
