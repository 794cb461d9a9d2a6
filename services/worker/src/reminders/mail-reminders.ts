import { hasStopped, recipientOf, reminderLink, servingContext, shopName, stopLink } from "#conversation";
import { type Context, laterQuestion, reminderAddressOf, remindersDue, Wording } from "#engine";
import type { FollowUp } from "#protocol";
import { REMINDER_RECEIPT, type Session } from "#store";
import { TIME_UNITS } from "#text";
import { MAIL_PAUSES_MS, mailSender } from "../mail/mail-sender.ts";
import { customerSubject } from "../mail/thread.ts";
import { mailWords } from "../mail/words.ts";
import { deliver, eventAt, receiptOf, type Sender, soonest } from "../notices/deliver.ts";
import type { Job } from "../ports.ts";
import { receiptNameOf } from "./asked-for.ts";
import { linkDays } from "./keeping.ts";

/** How many reminders one shop sends to one address, over all conversations. A daily retest stays within both. */
const LIMITS = [
  { days: 1, most: 3 },
  { days: 7, most: 10 },
];

/** A reminder that is due, as things are at the moment of an attempt. */
interface Owed {
  readonly context: Context;
  readonly session: Session;
  readonly followUp: FollowUp;
  readonly address: string;
}

/** One attempt at each reminder that is due. Gives when to try again, or null when none is left. */
export async function mailReminders(job: Job): Promise<Date | null> {
  const { ports, tenant, session } = job;
  const names = new Set((await owedIn(job, session)).keys());
  // One that was stopped between two attempts has a receipt to close.
  for await (const name of ports.sessions.of(tenant.name, session.head.id, "deliveries").names())
    if (name.startsWith(REMINDER_RECEIPT)) names.add(name);
  const own = { type: "reminder", reason: "follow_up", urgent: false, at: ports.now().toISOString() } as const;
  const send = (name: string) =>
    deliver(ports, receiptOf(job, name), eventAt(session, session.last, name, own), reminderSender(job, name));
  return soonest([...names].map(send));
}

/** By the name of its receipt. */
async function owedIn({ ports, tenant }: Job, session: Session): Promise<Map<string, Owed>> {
  const { snapshot, flow_version } = session.head;
  const address = reminderAddressOf(snapshot);
  if (address === undefined) return new Map();
  const context = await servingContext({ ...ports, canMail: true }, tenant, flow_version);
  const due = remindersDue(context, snapshot);
  return new Map(due.map((followUp) => [receiptNameOf(followUp), { context, session, followUp, address }]));
}

/** Asks afresh at each attempt, so that a mail which was delayed obeys a stop, a recall or a corrected address. */
function reminderSender(job: Job, name: string): Sender {
  const { ports, tenant, marker } = job;
  const withheld = (outcome: string) => ({ ok: false, isWithheld: true, outcome });
  return {
    channel: "reminder_mail",
    pausesMs: MAIL_PAUSES_MS,
    async send(held) {
      const latest = await ports.sessions.load(tenant.name, marker.id);
      const owed = latest && (await owedIn(job, latest)).get(name);
      if (!owed) return withheld("cancelled");
      if (await hasStopped(ports, tenant.name, owed.address)) return withheld("stopped");
      // A mail that the server has failed to take was counted then.
      if (!held.cause && !(await countAgainstLimits(job, owed.address))) return withheld("too_many");
      return mailSender(job, "reminder_mail", async () => reminderMail(job, owed)).send(held);
    },
  };
}

/** False once the address has had its share. The counts outlive an erasure, which would else be a way round them. */
async function countAgainstLimits({ ports, tenant }: Job, address: string): Promise<boolean> {
  const recipient = recipientOf(ports.secret, tenant.name, address);
  for (const { days, most } of LIMITS) {
    const ends = (Math.floor(ports.now().getTime() / (days * TIME_UNITS.day)) + 1) * days * TIME_UNITS.day;
    const sent = await ports.index.count(`reminders/${days}/${ends}/${recipient}`, new Date(ends), tenant.name);
    if (sent > most) return false;
  }
  return true;
}

/** It holds none of the customer's words, so the chat cannot be used to write to a stranger. */
function reminderMail({ ports, tenant }: Job, { context, session, followUp, address }: Owed) {
  const { flow } = context.version;
  const { snapshot } = session.head;
  const { language } = snapshot;
  const t = mailWords(language);
  const shop = shopName(tenant, flow, language);
  const days = linkDays(tenant, session, ports.now());
  const unsubscribe = stopLink(ports.chatUrl, ports.secret, tenant.name, address, language);
  const paragraphs = [
    t("asked_reminder").replace("{shop}", () => shop),
    followUp.kind === "wait" ? t("wait_over") : laterQuestion(context, new Wording(flow, language), snapshot, followUp),
    `${t("resume")}\n${reminderLink(ports.chatUrl, ports.secret, session, ports.now(), days)}`,
    t("expires").replace("{days}", String(days)),
    `${t("stop_reminders")}\n${unsubscribe}`,
  ];
  const [subject, text] = [customerSubject(shop, language, session.head.id), `${paragraphs.join("\n\n")}\n`];
  return { to: [address], subject, text, language, unsubscribe };
}
