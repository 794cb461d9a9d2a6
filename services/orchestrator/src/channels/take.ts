import { ChannelError, interpret, isTransient, renderRefusal, renderWithPrompt, ticksAfter } from "#channel";
import { CHANNEL_MESSAGE, isSessionFull, Refusal, refusedMessageId } from "#conversation";
import { generalEmergencyLine } from "#engine";
import type { OutboundMessage, Thread } from "#protocol";
import type { Session } from "#store";
import { beginErasure } from "./erasure.ts";
import { stopOtherReminders } from "./reminders.ts";
import { backOff } from "./retry.ts";
import { sendEmergencyLine } from "./send-emergency-line.ts";
import { type PendingMessage, queueExtraReplies, type ThreadScope, viewOf, withOffersOfNow } from "./thread-scope.ts";

/** About five minutes of retries. */
const PHOTO_TRIES = 10;
/** How many turns a message may come late by, and still be known to be older than they are. */
const TIMES_KEPT = 50;

/**
 * Hands the pending messages to the chat in order, and returns the session after them. If the session fills up or is to
 * be erased, the thread is marked as over, and the rest stay pending.
 */
export async function takePending(scope: ThreadScope, first: Session): Promise<Session> {
  const { ports, tenant, id, thread } = scope;
  let session = first;
  for (const pending of thread.current.inbox) {
    if (thread.current.over) break;
    // A photo that cannot be fetched holds up no words behind it.
    if (pending.retry && pending.retry.at > ports.now().getTime()) continue;
    const outcome = session.find(CHANNEL_MESSAGE + pending.id)
      ? "taken"
      : await take(scope, session, pending).catch((error) => afterRefusal(scope, pending, error));
    if (outcome === "full") thread.change(() => ({ over: true }));
    if (outcome === "erase") await beginErasure(scope, pending);
    session = await ports.chat.turns.open(tenant, id);
    if (outcome !== "taken") continue;
    const turn = session.find(CHANNEL_MESSAGE + pending.id)?.turn;
    thread.change(({ inbox, written = [] }) => ({
      inbox: inbox.filter((each) => each.id !== pending.id),
      written: turn === undefined ? written : [...written, { turn, at: pending.at }].slice(-TIMES_KEPT),
    }));
  }
  return session;
}

type Outcome = "taken" | "later" | "full" | "erase";

async function take(scope: ThreadScope, session: Session, pending: PendingMessage): Promise<Outcome> {
  const { ports, tenant, channel, thread } = scope;
  const { chat } = ports;
  const { id, said } = pending;
  if (isSessionFull(session)) return "full";
  const claim = { tenant, id: scope.id, token: { channel: channel.name } };
  const message_id = CHANNEL_MESSAGE + id;
  if (said.type === "photo") {
    await chat.sendPhoto(claim, { message_id }, (most) => channel.download(said.media, most));
    return "taken";
  }

  const { next, ticked } = thread.current;
  const { after, precedes } = positionOf(thread.current, session, pending);
  const view = viewOf(scope, session);
  // A customer's first words come before any question.
  const asked = next > 0 ? (session.turn(after)?.question ?? null) : null;
  const last = withOffersOfNow(scope, session, session.last);
  const meaning = interpret(view, { turn: last, asked, ticked, reads: tenant.model.status() !== "off" }, said);
  if ("erase" in meaning) return "erase";
  if ("say" in meaning) {
    if (meaning.ticked) thread.change(() => ({ ticked: meaning.ticked }));
    return say(scope, session.last.turn, meaning.say);
  }
  // A Back that was delivered late would undo what the customer did after it.
  if (precedes && (meaning.input.action === "back" || meaning.input.action === "restart"))
    return say(scope, session.last.turn, renderWithPrompt(view, last, view.phrase("option_gone")));

  // First, since a message that has its turn is not taken again after a crash.
  if (meaning.input.action === "stop_reminders") await stopOtherReminders(scope, id);
  const turn = await chat.send(claim, { message_id, after, precedes, ...meaning.input });
  const { ticked: left, answers } = ticksAfter(ticked, meaning.input, turn);
  if (left !== ticked) thread.change(() => ({ ticked: left }));
  if (answers) await chat.send(claim, { message_id: `${message_id} ticked`, after, answers });
  return "taken";
}

/** The turn whose question a message answers, and the turns that were written after it but delivered first. */
function positionOf({ sent, written = [] }: Thread, session: Session, { at, saw, said }: PendingMessage) {
  const shown = sent.filter((each) => each.ends && each.at <= saw && each.state !== "failed");
  const edited = said.type === "text" && said.edits ? session.find(CHANNEL_MESSAGE + said.edits) : undefined;
  const seen = edited?.input.after ?? Math.max(0, ...shown.map(({ turn }) => turn));
  const later = written.flatMap((each) => (each.at > at ? each.turn : []));
  return { after: Math.min(seen, ...later.map((turn) => turn - 1)), precedes: later.length > 0 ? later : undefined };
}

function say(scope: ThreadScope, after: number, messages: readonly OutboundMessage[]): Outcome {
  queueExtraReplies(scope, after, messages);
  return "taken";
}

/** Tells the customer why a message was refused. Any other error is thrown again, and the message stays pending. */
async function afterRefusal(scope: ThreadScope, pending: PendingMessage, error: unknown): Promise<Outcome> {
  const { ports, tenant, id, thread, report } = scope;
  if (error instanceof ChannelError) {
    report(error);
    const tries = pending.retry?.tries ?? 0;
    if (isTransient(error.cause) && tries < PHOTO_TRIES) {
      const retry = backOff(tries, ports.now().getTime(), error.waitMs);
      thread.change(({ inbox }) => ({
        inbox: inbox.map((each) => (each.id === pending.id ? { ...each, retry } : each)),
      }));
      return "later";
    }
  } else if (!(error instanceof Refusal) || error.status >= 500) {
    await sendEmergencyLine(scope, thread.current.address, thread.current.inbox);
    throw error;
  } else if (error.code === "not_found") throw error;
  else if (error.code === "session_full") return "full";

  const session = await ports.chat.turns.open(tenant, id);
  const view = viewOf(scope, session);
  const isPhrased = error instanceof Refusal && error.more.language !== undefined;
  const text = isPhrased ? error.message : view.phrase(error instanceof ChannelError ? "photo_lost" : "option_gone");
  // Words that went unread or hold a danger have made a turn of their own, which has the line and the question.
  const kept = session.find(refusedMessageId(CHANNEL_MESSAGE + pending.id));
  if (kept?.messages.some(({ code }) => code === "emergency_line" || code === "emergency"))
    return say(scope, kept.turn - 1, [{ text }]);
  const line =
    pending.said.type === "tap" ? undefined : generalEmergencyLine(tenant.settings, view.wording, view.snapshot.facts);
  return say(scope, session.last.turn, renderRefusal(view, withOffersOfNow(scope, session, session.last), text, line));
}
