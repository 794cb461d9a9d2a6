import { loadSupervisor } from "#conversation";
import { collectedFields, difference, type Flow, questionAt, type Version, walk, withoutTrail } from "#engine";
import { Rehearsal } from "#harness";
import type { Model } from "#model";
import type { Answers, Facts, Question, Route, Stepped } from "#protocol";
import type { TimedRead } from "../usage.ts";
import type { Expected, TypedConversation } from "./read-conversations.ts";

export interface PlayedTurn extends TimedRead {
  /** The field that the text replies to. Null for the opening. */
  readonly asked: string | null;
  readonly text: string;
  readonly route: Route;
  /** What the message set, changed or forgot. */
  readonly facts: Answers;
  /** The values that wait for a tap after it. */
  readonly suggested: Facts;
  readonly calls: number;
}

export type PlayedConversation = Awaited<ReturnType<typeof playConversation>>;

/** The customer gives up when a field is asked once more than this. */
const MOST_REPLIES = 4;

/** Plays a customer who types every answer and never taps. */
export async function playConversation(
  tenant: string,
  version: Version,
  model: Model,
  conversation: TypedConversation,
) {
  const { flow } = version;
  const { id, line, labels, expect, opening, replies, language = flow.languages[0] } = conversation;
  // A server loads this as it starts, so it is no part of a customer's wait.
  if (!model.skipsGraph) await loadSupervisor();
  const rehearsal = new Rehearsal(tenant, version).inMonth(conversation.month);
  const turns: PlayedTurn[] = [];
  /** The field of each question that came again after a reply to it. */
  const repeated: string[] = [];
  /** The field of each question that was interposed to confirm a doubt, and had not been asked. */
  const confirmations: string[] = [];
  let now = rehearsal.start(language);
  /** The turns before the last wait. To ask their questions afresh is no repeat. */
  let beforeWait = 0;

  async function type(asked: string | null, text: string) {
    const began = performance.now();
    const { stepped, read } = await rehearsal.submit(now, { text }, model);
    turns.push({
      asked,
      text,
      route: stepped.route,
      facts: withoutTrail(difference(now.snapshot.facts, stepped.snapshot.facts)),
      suggested: stepped.snapshot.doubts,
      failed: read?.reading === null,
      errors: read?.errors ?? [],
      raw: read?.raw ?? null,
      prompt_version: read?.prompt?.version ?? null,
      calls: read?.calls ?? 0,
      tokens: read?.tokens ?? { input: 0, output: 0 },
      ms: Math.round(performance.now() - began),
    });
    now = stepped;
  }

  /** Nobody is kept waiting, since only the reading is measured. */
  function nextQuestion(): Question | null {
    while (now.state.status === "waiting" && !now.question) {
      now = rehearsal.send(now, { type: "action", action: "go_on" });
      beforeWait = turns.length;
    }
    return openQuestion(flow, now);
  }

  async function answerAll(): Promise<Ending["unanswered"]> {
    for (let question = nextQuestion(); question; question = nextQuestion()) {
      const { field } = question;
      const given = turns.filter(({ asked }) => asked === field).length;
      const tries = turns.slice(beforeWait).filter(({ asked }) => asked === field).length;
      if (tries > 0) repeated.push(field);
      else if (isInterposed(flow, now, question)) confirmations.push(field);
      const text = replies.get(field)?.[given] ?? replies.get(field)?.at(-1);
      if (text === undefined) return { field, why: "no_reply" };
      if (tries === MOST_REPLIES) return { field, why: "gave_up" };
      await type(field, text);
    }
    return null;
  }

  if (opening !== undefined) await type(null, opening);
  const unanswered = await answerAll();
  const { product_ids, handoff_reason: handoff, current_node: node } = now.state;
  const got = { product_ids, handoff, node, unanswered };
  const outcome = outcomeOf(expect, got);
  const smooth = outcome === "right" && repeated.length === 0;
  const ms = turns.reduce((sum, turn) => sum + turn.ms, 0);
  return { id, line, labels, expect, outcome, smooth, got, repeated, confirmations, ms, turns };
}

/** A hand-off ends the conversation, unless an emergency is still to be confirmed. */
function openQuestion(flow: Flow, { question, state }: Stepped): Question | null {
  if (!question || state.handoff_reason === null) return question;
  return state.emergency === "doubted" && !collectedFields(flow).has(question.field) ? question : null;
}

/** The flow's own question may come with a suggestion too, but would have been asked anyway. */
const isInterposed = (flow: Flow, { state }: Stepped, { field, suggested }: Question) =>
  suggested !== null && field !== questionAt(walk(flow, state.facts))?.field;

export type PlayOutcome = "right" | "wrong" | "unfinished";

export interface Ending {
  readonly product_ids: readonly string[];
  readonly handoff: string | null;
  readonly node: string;
  readonly unanswered: { readonly field: string; readonly why: "no_reply" | "gave_up" } | null;
}

function outcomeOf(expect: Expected, { product_ids, handoff, node, unanswered }: Ending): PlayOutcome {
  if (unanswered) return "unfinished";
  if ("handoff" in expect && expect.handoff === handoff) return "right";
  if (handoff === "not_understood") return "unfinished";
  if ("node" in expect && expect.node === node) return "right";
  return "product_ids" in expect && isSameSet(expect.product_ids, product_ids) ? "right" : "wrong";
}

const isSameSet = (a: readonly string[], b: readonly string[]) =>
  a.every((id) => b.includes(id)) && b.every((id) => a.includes(id));
