import { type Context, customerFacts, echo, type Flow, summaryOf, Wording, walk, withoutTrail } from "#engine";
import type { Evidence, Facts, Message, SessionHead, State, StoredTurn, Turn } from "#protocol";
import type { Session } from "#store";
import { cardJudge } from "./cards.ts";
import { factsAfter } from "./facts-after.ts";
import { picturePath, withAddresses } from "./pictures.ts";

/** A stored turn as the answer that it was, and is again for a repeated message. */
export function presentTurn(flow: Flow, session: Session, turn: StoredTurn): Turn {
  const { language, needs_human } = session.head.snapshot;
  const earlier = turn.turn === session.last.turn ? undefined : session.turns().slice(0, turn.turn + 1);
  const all = earlier?.reduce(factsAfter, {}) ?? session.head.snapshot.facts;
  const facts = customerFacts(flow, all);
  const evidence = earlier ? evidenceAfter(earlier) : (session.head.snapshot.evidence ?? {});
  const quotes = Object.entries(evidence).map(([field, { quote }]) => [field, { quote }]);
  const addressOf = picturePath(session.head.tenant, session.head.flow_version);
  return {
    turn: turn.turn,
    language,
    messages: messagesOf(flow, language, turn).map((message) => withAddresses(message, addressOf)),
    question: turn.question && withAddresses(turn.question, addressOf),
    offers: turn.offers,
    state: {
      ...stateAt(flow, all, turn),
      facts,
      resolved: (turn.status === "handed_off" && !(earlier ? isCalling(earlier) : needs_human)) || undefined,
      evidence: quotes.length > 0 ? Object.fromEntries(quotes) : undefined,
    },
    summary: summaryOf(flow, language, facts).map((item) => withAddresses(item, addressOf)),
  };
}

/** Whether a hand-off came after the last resolve. */
const isCalling = (turns: readonly StoredTurn[]) =>
  turns.findLastIndex(({ effects }) => effects.some(({ type }) => type === "handoff")) >=
  turns.findLastIndex(({ input }) => input.staff?.action === "resolve");

/** The quotes and reasons behind the findings of these turns that have not changed since. */
function evidenceAfter(turns: readonly StoredTurn[]): Record<string, Evidence> {
  const evidence = new Map<string, Evidence>();
  for (const { input, changes } of turns) {
    const given = input.staff?.result?.evidence ?? {};
    for (const { field } of changes) evidence.delete(field);
    for (const [field, found] of Object.entries(given)) evidence.set(field, found);
  }
  return Object.fromEntries(evidence);
}

/** The latest turn, with every message so far. */
export function presentSession(context: Context, session: Session): Turn {
  return {
    ...presentTurn(context.version.flow, session, session.last),
    messages: transcriptOf(context, session.head, session.turns()).flat(),
  };
}

export function stateAt(flow: Flow, facts: Facts, { status, result, handoff_reason, envelope }: StoredTurn): State {
  const { current_node, product_ids, flow_version } = envelope;
  const { path, outcomes } = walk(flow, facts);
  const reached = path.slice(0, path.lastIndexOf(current_node) + 1);
  return {
    status,
    current_node,
    path: reached,
    facts: withoutTrail(facts),
    outcomes,
    product_ids,
    handoff_reason,
    flow_version,
    result,
  };
}

function messagesOf(flow: Flow, language: string, { turn, input, asked, messages }: StoredTurn): readonly Message[] {
  const { photo } = input;
  if (photo) {
    const { text } = new Wording(flow, language).phrase("photo");
    return [{ role: "customer", kind: "text", text, photo }, ...messages];
  }
  const leaves = input.action === "retry" && messages.some(({ code }) => code === "handoff_left");
  const tap = leaves ? "leave" : (input.action ?? input.answers);
  const text = input.text ?? (tap && turn > 0 ? echo(flow, language, tap, asked) : undefined);
  return text === undefined ? messages : [{ role: "customer", kind: "text", text }, ...messages];
}

/** The messages of each turn, with each card marked by whether it stands now. */
export function transcriptOf(
  context: Context,
  { tenant, snapshot: { language, doubts } }: SessionHead,
  turns: readonly StoredTurn[],
): Message[][] {
  const judge = cardJudge(context, turns, doubts);
  const addressOf = picturePath(tenant, context.version.id);
  return turns.map((turn) =>
    messagesOf(context.version.flow, language, turn)
      .map((message) => withAddresses(message, addressOf))
      .map((message) =>
        message.products ? { ...message, products: message.products.map((card) => judge(card, turn.turn)) } : message,
      ),
  );
}
