import { attentionOf, factsAfter, stateAt, transcriptOf } from "#conversation";
import { type Flow, isHandoff, matchLanguage, summaryOf, UNSURE } from "#engine";
import type { Facts, FieldInput, SessionDetail, State, StoredTurn, TranscriptLine } from "#protocol";
import type { Sessions } from "#store";
import { approvalOf } from "./approval.ts";
import type { Opened } from "./open-session.ts";

/** A session as staff see it: whole, since they must be able to call the customer back. */
export async function detailOf(sessions: Sessions, opened: Opened, wanted = ""): Promise<SessionDetail> {
  const { session, flow, live, reviews } = opened;
  const { tenant, id, snapshot } = session.head;
  const turns = session.turns();
  const labelsOf = ({ languages }: Flow) => matchLanguage(languages, wanted) ?? snapshot.language;
  const summary = summaryOf(flow, labelsOf(flow), snapshot.facts);
  const collected = new Set([
    ...flow.handoff.collect,
    ...[...flow.nodes.values()].flatMap((node) => (isHandoff(node) ? node.collect : [])),
  ]);
  const states = statesOf(flow, turns);
  return {
    ...headingOf(opened),
    state: { ...stateAt(flow, snapshot.facts, session.last), evidence: snapshot.evidence },
    ...approvalOf(flow, session, labelsOf(flow)),
    turns: turns.map(({ turn, at, input, asked, model, changes, envelope }, index) => {
      return { turn, at, input, asked, model, changes, envelope, state: states[index] as State };
    }),
    reviews,
    transcript: linesOf(flow, snapshot.language, turns),
    question: session.last.question,
    summary,
    contact: summary.filter(({ field, value }) => collected.has(field) && value !== UNSURE),
    fields: inputsOf(live.flow, labelsOf(live.flow)),
    deliveries: (await sessions.of(tenant, id, "deliveries").all()).sort((a, b) => a.event.turn - b.event.turn),
  };
}

export function headingOf({ session, reviews }: Opened) {
  const { head, last } = session;
  return {
    session_id: head.id,
    status: last.status,
    ...attentionOf(session, reviews),
    generated: head.generated ?? false,
    current_node: last.envelope.current_node,
    handoff_reason: last.handoff_reason,
    language: head.snapshot.language,
    flow_version: head.flow_version,
    turn: last.turn,
    created_at: head.created_at,
    updated_at: last.at,
  };
}

/** The state after each turn. */
export function statesOf(flow: Flow, turns: readonly StoredTurn[]): State[] {
  let facts: Facts = {};
  return turns.map((turn) => {
    facts = factsAfter(facts, turn);
    return stateAt(flow, facts, turn);
  });
}

export function linesOf(flow: Flow, language: string, turns: readonly StoredTurn[]): TranscriptLine[] {
  const messages = transcriptOf(flow, language, turns);
  return turns.flatMap(({ turn, at, input }, index) =>
    (messages[index] ?? []).map((line) => ({
      ...line,
      turn,
      at,
      by: line.role === "staff" ? input.staff?.by : undefined,
    })),
  );
}

/** The summary of a conversation that knew nothing has every field's input, each with its "I don't know". */
function inputsOf(flow: Flow, language: string): FieldInput[] {
  const unknown = Object.fromEntries([...flow.fields.keys()].map((name) => [name, UNSURE]));
  return summaryOf(flow, language, unknown).map(({ value: _, text: __, ...input }) => ({
    ...input,
    sensitive: flow.fields.get(input.field)?.sensitive ?? false,
  }));
}
