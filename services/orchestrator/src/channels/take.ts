import { ChannelFault, interpret, isPassing, remark, ticksAfter } from "#channel";
import { CHANNEL_MESSAGE, Refusal } from "#conversation";
import type { Outgoing, Thread } from "#protocol";
import type { Session } from "#store";
import { type Exchange, sceneOf } from "./exchange.ts";
import { backOff } from "./retry.ts";

type Entry = Thread["inbox"][number];

/** Some five minutes. */
const PHOTO_TRIES = 10;

/** Takes what the customer has sent, in order. Gives the session as it then is, or that they asked to be erased. */
export async function takeInbox(exchange: Exchange, first: Session): Promise<Session | "erase"> {
  const { ports, tenant, id, thread } = exchange;
  let session = first;
  for (const entry of thread.current.inbox) {
    // A photo that cannot be fetched holds up no words behind it.
    if (entry.retry && entry.retry.at > ports.now().getTime()) continue;
    const outcome = session.find(CHANNEL_MESSAGE + entry.id)
      ? []
      : await take(exchange, session, entry).catch((error) => refused(exchange, session, entry, error));
    if (outcome === "erase") return outcome;
    session = await ports.chat.turns.open(tenant, id);
    if (outcome === "later") continue;
    const after = session.last.turn;
    thread.change(({ inbox, asides }) => ({
      inbox: inbox.filter((each) => each.id !== entry.id),
      asides: [...asides, ...outcome.map((message) => ({ after, message }))],
    }));
  }
  return session;
}

/** Gives what is to be said besides any turn. */
async function take(exchange: Exchange, session: Session, { id, said, saw }: Entry): Promise<Outgoing[] | "erase"> {
  const { ports, tenant, channel, thread } = exchange;
  const { chat } = ports;
  const claim = { tenant, id: exchange.id, token: { channel: channel.name } };
  const message_id = CHANNEL_MESSAGE + id;
  if (said.type === "photo") {
    await chat.sendPhoto(claim, { message_id }, (most) => channel.download(said.media, most));
    return [];
  }

  const { sent, next, ticked } = thread.current;
  const shown = sent.filter(({ ends, at, state }) => ends && at <= saw && state !== "failed");
  const after = Math.max(0, ...shown.map(({ turn }) => turn));
  const meaning = interpret(
    sceneOf(exchange, session),
    {
      stage: session.last,
      // A customer's first words come before any question.
      asked: next > 0 ? (session.turn(after)?.question ?? null) : null,
      ticked,
      reads: tenant.model.status() !== "off",
    },
    said,
  );
  if ("erase" in meaning) return "erase";
  if ("say" in meaning) {
    if (meaning.ticked) thread.change(() => ({ ticked: meaning.ticked }));
    return meaning.say;
  }

  const turn = await chat.send(claim, { message_id, after, ...meaning.input });
  const { ticked: left, answers } = ticksAfter(ticked, meaning.input, turn);
  if (left !== ticked) thread.change(() => ({ ticked: left }));
  if (answers) await chat.send(claim, { message_id: `${message_id} ticked`, after, answers });
  return [];
}

/** What the customer is told of a message that made no turn. Anything else is thrown on, and the message kept. */
function refused(exchange: Exchange, session: Session, entry: Entry, error: unknown): Outgoing[] | "later" {
  const { ports, thread, report } = exchange;
  const scene = sceneOf(exchange, session);
  if (error instanceof ChannelFault) {
    report(error);
    const tries = entry.retry?.tries ?? 0;
    if (!isPassing(error.cause) || tries >= PHOTO_TRIES) return remark(scene, session.last, scene.phrase("photo_lost"));
    const retry = backOff(tries, ports.now().getTime(), error.waitMs);
    thread.change(({ inbox }) => ({ inbox: inbox.map((each) => (each.id === entry.id ? { ...each, retry } : each)) }));
    return "later";
  }
  if (!(error instanceof Refusal) || error.status >= 500 || error.code === "not_found") throw error;
  if (error.code === "session_full") {
    thread.change(() => ({ over: true }));
    return [{ text: error.message }];
  }
  return remark(scene, session.last, error.more.language ? error.message : scene.phrase("option_gone"));
}
