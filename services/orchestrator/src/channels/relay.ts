import { setTimeout as sleep } from "node:timers/promises";
import { type ChannelFault, isPassing } from "#channel";
import { withoutGone } from "#conversation";
import { erase } from "#privacy";
import type { Thread } from "#protocol";
import type { Session } from "#store";
import { leadTo, sessionsOf } from "./customers.ts";
import { type Exchange, sceneOf } from "./exchange.ts";
import { HeldThread } from "./held-thread.ts";
import type { Link } from "./ports.ts";
import { watchCards } from "./recalls.ts";
import { sendOwed } from "./send.ts";
import { takeInbox } from "./take.ts";

const FAREWELL_PAUSES_MS = [0, 1_000, 4_000];

/** Takes a conversation's waiting messages and sends what it owes. Gives when to look again, or null. */
export async function relay(link: Link, id: string, report: Exchange["report"]): Promise<Date | null> {
  const { ports, tenant } = link;
  const { sessions, chat, now } = ports;
  const thread = await HeldThread.take(id, sessions.thread(tenant.name, id), now);
  if (!(thread instanceof HeldThread)) return thread;

  let isHeld: boolean;
  try {
    const found = await chat.turns.open(tenant, id);
    const exchange = { ...link, id, thread, report, context: await chat.turns.context(tenant, found) };
    const hadNews = thread.current.inbox.length > 0;
    const taken = await takeInbox(exchange, found);
    if (taken === "erase") await eraseCustomer(exchange, found);
    else {
      const isOpen = hadNews || (await joinOpen(exchange, taken));
      await watchCards(exchange, taken);
      const session = await withoutGone(chat.turns, tenant, taken);
      await sendOwed({ ...exchange, context: await chat.turns.context(tenant, session) }, session, isOpen);
    }
  } finally {
    isHeld = await thread.release();
  }
  return isHeld ? dueAt(thread.current) : now();
}

/** A message that came meanwhile has a marker too, but two of one millisecond are the same marker. */
function dueAt({ retry, inbox }: Thread): Date | null {
  const times = [retry?.at, ...inbox.map((entry) => entry.retry?.at ?? 0)].filter((time) => time !== undefined);
  return times.length > 0 ? new Date(Math.min(...times)) : null;
}

/**
 * Whether this is the customer's open conversation. One that is not has the window of the one that is, and becomes the
 * open one again if staff have since written in it.
 */
async function joinOpen(exchange: Exchange, session: Session): Promise<boolean> {
  const { ports, tenant, id, thread } = exchange;
  const openId = (await sessionsOf(exchange, thread.current.address)).at(-1) ?? id;
  const open = openId !== id && (await ports.sessions.thread(tenant.name, openId).get());
  if (!open) return true;
  const { address, wrote_at, heard_at, closed, invited, known, names } = open;
  if (heard_at > thread.current.heard_at)
    thread.change(() => ({ address, wrote_at, heard_at, closed, invited, known, names }));
  const reply = session.turns().findLast(({ input }) => input.staff?.action === "reply");
  if (!reply || reply.turn < thread.current.next || Date.parse(reply.at) < open.since) return false;
  thread.change(() => ({ over: undefined }));
  await leadTo(exchange, names, id);
  return true;
}

/** The number is gone before they are told so, so that last message is tried from memory, and only a few times. */
async function eraseCustomer(exchange: Exchange, session: Session): Promise<void> {
  const { ports, tenant, channel, id, thread } = exchange;
  const { address } = thread.current;
  const others = (await sessionsOf(exchange, address)).filter((each) => each !== id);
  // This one last: it holds the request, should the server die halfway.
  for (const each of [...others, id]) await erase(ports.sessions, tenant.name, each);
  const text = sceneOf(exchange, session).phrase("erased");
  for (const pause of FAREWELL_PAUSES_MS) {
    await sleep(pause);
    const waits = await channel.send(address, { text }).then(
      () => false,
      (fault: ChannelFault) => isPassing(fault.cause),
    );
    if (!waits) return;
  }
}
