import { customerFacts, echo, type Flow, type Shelf, summaryOf, walk, withAnswers } from "#engine";
import type { Evidence, Facts, Message, State, StoredTurn, Turn } from "#protocol";
import type { Session } from "#store";

/** A stored turn as the answer that it was, and is again for a repeated message. */
export function presentTurn(flow: Flow, session: Session, turn: StoredTurn): Turn {
  const { language } = session.head.snapshot;
  const earlier = turn.turn === session.last.turn ? undefined : session.turns().slice(0, turn.turn + 1);
  const all = earlier?.reduce(factsAfter, {}) ?? session.head.snapshot.facts;
  const facts = customerFacts(flow, all);
  const evidence = earlier ? evidenceAfter(earlier, all) : (session.head.snapshot.evidence ?? {});
  const quotes = Object.entries(evidence).map(([field, { quote }]) => [field, { quote }]);
  return {
    turn: turn.turn,
    language,
    messages: messagesOf(flow, language, turn),
    question: turn.question,
    state: { ...stateAt(flow, all, turn), facts, evidence: quotes.length > 0 ? Object.fromEntries(quotes) : undefined },
    summary: summaryOf(flow, language, facts),
  };
}

/** The quotes and reasons behind those of `facts` that were assessed in these turns. */
export function evidenceAfter(turns: readonly StoredTurn[], facts: Facts): Record<string, Evidence> {
  const given = turns.flatMap(({ input }) => Object.entries(input.staff?.result?.evidence ?? {}));
  return Object.fromEntries(given.filter(([field]) => Object.hasOwn(facts, field)));
}

/** The latest turn, with every message so far. A recall also strikes out the cards of an earlier problem. */
export function presentSession(flow: Flow, session: Session, shelf?: Shelf): Turn {
  return {
    ...presentTurn(flow, session, session.last),
    messages: transcriptOf(flow, session.head.snapshot.language, session.turns(), shelf).flat(),
  };
}

export function factsAfter(facts: Facts, { changes }: StoredTurn): Facts {
  return withAnswers(facts, Object.fromEntries(changes.map(({ field, value }) => [field, value])));
}

export function stateAt(flow: Flow, facts: Facts, { status, handoff_reason, envelope }: StoredTurn): State {
  const { current_node, product_ids, flow_version } = envelope;
  const { path, outcomes } = walk(flow, facts);
  const reached = path.slice(0, path.indexOf(current_node) + 1);
  return { status, current_node, path: reached, facts, outcomes, product_ids, handoff_reason, flow_version };
}

function messagesOf(flow: Flow, language: string, { turn, input, asked, messages }: StoredTurn): readonly Message[] {
  const tap = input.action ?? input.answers;
  const text = input.text ?? (tap && turn > 0 ? echo(flow, language, tap, asked) : undefined);
  return text === undefined ? messages : [{ role: "customer", kind: "text", text }, ...messages];
}

/**
 * The messages of each turn. Goes backwards, so that each card knows whether a later turn withdrew it. A new problem
 * withdraws nothing.
 */
export function transcriptOf(flow: Flow, language: string, turns: readonly StoredTurn[], shelf?: Shelf): Message[][] {
  const withdrawn = new Set<string>();
  const mark = (message: Message): Message => {
    if (message.code === "withdrawn") for (const id of message.product_ids ?? []) withdrawn.add(id);
    if (message.code === "restarted") withdrawn.clear();
    if (!message.products) return message;
    return {
      ...message,
      products: message.products.map((card) =>
        withdrawn.has(card.id) || shelf?.items.get(card.id)?.withdrawn ? { ...card, withdrawn: true } : card,
      ),
    };
  };
  const markAll = (turn: StoredTurn) => [...messagesOf(flow, language, turn)].reverse().map(mark).reverse();
  return [...turns].reverse().map(markAll).reverse();
}
