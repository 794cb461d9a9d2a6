import { LINK_DAYS, mailAddressOf, readSeen, resumeLink, shopName } from "#conversation";
import type { StoredTurn } from "#protocol";
import { deliver, eventAt, receiptOf } from "../notices/deliver.ts";
import { flowOf, type Job } from "../ports.ts";
import { mailSender } from "./mail-sender.ts";
import { customerSubject } from "./thread.ts";
import { mailWords } from "./words.ts";

const isReply = ({ input }: StoredTurn) => input.staff?.action === "reply";

/**
 * Mails a reply that the customer has not seen, with those just before it. It holds none of their words, so
 * the chat cannot be used to write to a stranger.
 */
export async function mailReply(job: Job): Promise<Date | null> {
  const { ports, tenant, session, marker } = job;
  const { sessions, now } = ports;
  const turns = await session.turnsInSlices();
  const reply = turns[marker.turn];
  if (!ports.mailer || !reply || !isReply(reply)) return null;
  const flow = await flowOf(ports, session);
  const receipts = await sessions.of(tenant.name, marker.id, "deliveries").all();
  // What a refused mail held goes with the next one.
  const mailed = receipts.flatMap(({ channel, event, state }) =>
    channel === "customer_mail" && state !== "failed" ? event.turn : [],
  );
  const seen = Math.max(
    (await readSeen(sessions, session))?.customer ?? 0,
    ...turns.flatMap(({ turn, input }) => (input.staff ? [] : (input.after ?? turn))),
  );

  if (!mailed.includes(reply.turn)) {
    const due = Date.parse(reply.at) + tenant.settings.notify.customerAfterMinutes * 60_000;
    const isFollowed = turns.slice(reply.turn + 1).some((turn) => isReply(turn) && Date.parse(turn.at) <= due);
    if (!mailAddressOf(flow, session.head.snapshot.facts) || seen >= reply.turn || isFollowed) return null;
    if (due > now().getTime()) return new Date(due);
    const thread = session.head.channel && (await sessions.thread(tenant.name, marker.id).get());
    if (thread?.stopped) return null;
    if (thread?.sent.some(({ turn, state }) => turn === reply.turn && state !== "failed")) return null;
  }

  const from = Math.min(reply.turn, 1 + Math.max(seen, ...mailed.filter((turn) => turn < reply.turn)));
  const { language } = session.head.snapshot;
  const t = mailWords(language);
  const sender = mailSender(job, "customer_mail", async () => {
    // The address may have been corrected while this mail waited for its turn.
    const latest = await sessions.load(tenant.name, marker.id);
    const to = [(latest && mailAddressOf(flow, latest.head.snapshot.facts)) ?? []].flat();
    const replies = turns.slice(from, reply.turn + 1).filter(isReply);
    const paragraphs = [
      ...replies.map(({ input }) => input.staff?.text || t("photo")),
      `${t("resume")}\n${resumeLink(ports.chatUrl, ports.secret, flow, latest ?? session, now())}`,
      t("expires").replace("{days}", String(LINK_DAYS)),
    ];
    const subject = customerSubject(shopName(tenant, flow, language), language, marker.id);
    return { to, subject, text: `${paragraphs.join("\n\n")}\n`, language };
  });
  const name = `reply-${reply.turn}`;
  const event = eventAt(session, reply, name, { type: "reply", reason: "reply", urgent: false });
  return deliver(ports, receiptOf(job, name), event, sender);
}
