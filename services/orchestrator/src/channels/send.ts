import { ChannelError, isTransient, type Picture } from "#channel";
import { readPhoto, reencodeInPool } from "#conversation";
import { pictureTypeOf } from "#flow";
import { isRecallTurn, isTimeTurn, type OutboundMessage, type StoredTurn, type Thread } from "#protocol";
import type { Session } from "#store";
import { withReceipts } from "./receipts.ts";
import { remindByTemplate, waitsForMorning } from "./reminders.ts";
import { attempt, reportOf, retryLater, sendTemplate } from "./requests.ts";
import { type QueuedMessage, sendQueueOf } from "./send-queue.ts";
import type { ThreadScope } from "./thread-scope.ts";

/** In a longer conversation, the first turns show no delivery status. */
const SENT_KEPT = 300;

/** Sends the queued messages in order, and stops at the first that must wait. */
export async function sendQueued(scope: ThreadScope, session: Session, asks: boolean): Promise<void> {
  const { ports, channel, thread } = scope;
  if (thread.current.retry && thread.current.retry.at > ports.now().getTime()) return;
  if (!(await remindByTemplate(scope, session, asks))) return;
  const { all, next } = sendQueueOf(scope, session, asks);
  const isOnlyReminder = all.every(({ of }) => of && isTimeTurn(session.turn(of.turn) as StoredTurn));
  if (isOnlyReminder && waitsForMorning(scope, session)) return thread.change(() => ({ retry: undefined }));
  const toResend = thread.current.sent.filter(({ again }) => again).map(({ id }) => id);

  for (const [at, queued] of all.entries()) {
    // Records the message before. The last one is recorded as the thread is released.
    if (at > 0 && !(await thread.save())) return;
    const { closed, wrote_at, retry } = thread.current;
    const began = ports.now().getTime();
    if (retry && retry.at > began) return;
    if (closed || (!queued.answers && began > wrote_at + channel.windowMs))
      return invite(scope, session, all.slice(at));

    const outcome = await attempt(scope, () =>
      channel.send(thread.current.address, queued.message, pictureOf(scope, session, queued.message)),
    );
    if (outcome instanceof ChannelError && outcome.cause === "window_closed") {
      thread.change(({ heard_at }) => ({ closed: heard_at <= began || undefined }));
      if (!(await remindByTemplate(scope, session, asks))) return;
      return invite(scope, session, all.slice(at));
    }
    if (outcome instanceof ChannelError && isTransient(outcome.cause)) return retryLater(scope, outcome);
    thread.change((held) => withSent(held, queued, outcome, began));
  }
  thread.change(({ sent, retry }) => {
    const left = sent.filter(({ id }) => !toResend.includes(id));
    return { next, sent: left, retry: left.some(({ again }) => again) ? retry : undefined };
  });
}

function withSent(thread: Thread, { of }: QueuedMessage, outcome: string | ChannelError, at: number): Partial<Thread> {
  if (!of) return { asides: thread.asides.slice(1) };
  const before = thread.sent.find(({ turn, digest }) => turn === of.turn && digest === of.digest);
  const record = { ...reportOf(outcome), ...of, at, returns: before && (before.returns ?? 0) + 1 };
  const sent = [...thread.sent.filter((each) => each !== before), record].slice(-SENT_KEPT);
  const next = Math.max(thread.next, of.ends ? of.turn + 1 : of.turn);
  return withReceipts({ ...thread, sent, next, early: [] }, thread.early, at);
}

/** Once the window is closed, the rest waits for the customer. If a person has answered, a template tells them so. */
async function invite(scope: ThreadScope, session: Session, waiting: readonly QueuedMessage[]) {
  const { channel, thread } = scope;
  const { template } = channel;
  if (template && !thread.current.invited && waiting.some(({ of }) => of && isAnswer(session.turn(of.turn)))) {
    const outcome = await sendTemplate(scope, session, template);
    const fault = outcome instanceof ChannelError ? outcome : undefined;
    if (fault && isTransient(fault.cause)) return retryLater(scope, fault);
    thread.change(() => ({ invited: fault ? "failed" : "sent" }));
  }
  thread.change(() => ({ retry: undefined }));
}

const isAnswer = (turn: StoredTurn | undefined) => turn?.input.staff && !isTimeTurn(turn) && !isRecallTurn(turn);

function pictureOf(
  { ports, context }: ThreadScope,
  session: Session,
  { image, photo }: OutboundMessage,
): Picture | undefined {
  if (photo)
    return {
      key: photo,
      read: async () => ({ type: "image/jpeg", bytes: await readPhoto(ports.sessions, session, photo) }),
    };
  const content = context.version.knowledge.pictures?.get(image ?? "");
  return content === undefined ? image : { key: `${context.version.id}/${image}`, read: () => jpegOrPng(content) };
}

async function jpegOrPng(base64: string) {
  const [type, bytes] = [pictureTypeOf(base64), Buffer.from(base64, "base64")];
  if (type === "image/png" || type === "image/jpeg") return { type, bytes };
  const reencoded = await reencodeInPool(bytes);
  if ("refused" in reencoded) throw new ChannelError("picture", "it is not a JPEG, PNG or WebP file");
  return { type: "image/jpeg", bytes: reencoded.jpeg };
}
