import type { UnreadNotice, WebhookEvent } from "#protocol";
import { ignoreUnreadable, LONGEST_GATHERING_MS, NO_SESSION } from "#store";
import { mailSender } from "../mail/mail-sender.ts";
import { gatheredMail, mailStaff } from "../mail/to-staff.ts";
import type { Job, WorkerPorts } from "../ports.ts";
import { postWebhook, webhookSender } from "../webhooks/post-webhook.ts";
import { deliver, eventAt, receiptOf, type Sender, soonest, tellsOfUnread } from "./deliver.ts";

const UNREAD = { type: "needs_human", reason: "unread", urgent: false } as const;

/** The names of the receipts, for one turn of a conversation or for a gathered notice. */
const namesOf = (key: number | string) => ({ webhook: `unread-${key}`, mail: `mail-unread-${key}` });

/** A gathered notice's receipts outlast any one conversation, so they name none. */
const sharedReceipts = ({ sessions }: WorkerPorts, tenant: string) => sessions.of(tenant, NO_SESSION, "deliveries");

async function ownReceipt(job: Pick<Job, "ports" | "session">, turn: number) {
  const { webhook, mail } = namesOf(turn);
  return (await receiptOf(job, webhook).get()) ?? receiptOf(job, mail).get();
}

/** Tells staff of words that nobody has read: by a notice of the conversation's own or, in an outage, a shared one. */
export async function announceUnread(job: Job): Promise<Date | null> {
  const { ports, tenant, session, marker } = job;
  const turn = session.turn(marker.turn);
  if (!turn || !tellsOfUnread(turn)) return null;
  const { unread } = ports.sessions;
  const leave = () => unread.leave(tenant.name, marker.id, turn.turn).then(() => null);
  if (!tenant.settings.webhook && tenant.settings.notify.email.length === 0) return leave();
  const names = namesOf(turn.turn);
  const event = eventAt(session, turn, names.webhook, UNREAD);

  let begun = await ownReceipt(job, turn.turn);
  if (!begun) {
    const member = { session_id: marker.id, turn: turn.turn };
    const notice = await unread.join(tenant.name, member, ports.now().getTime());
    // The session may have been erased meanwhile, or announced by another worker, and so have joined too late.
    if (!(await ports.sessions.load(tenant.name, marker.id))) return leave();
    begun = await ownReceipt(job, turn.turn);
    if (!begun && notice.state !== "alone") {
      const next = await sendGathered(job, notice, event);
      return next ?? keepReceipts(job, notice, event).then(leave);
    }
  }
  if (begun?.event.session_ids) return leave();
  const next = await soonest([postWebhook(job, names.webhook, event), mailStaff(job, names.mail, event)]);
  await leave();
  return next;
}

/** Every member's marker leads here, so the notice goes out whichever of them are erased. The lease lets one send it. */
async function sendGathered(job: Job, notice: UnreadNotice, own: WebhookEvent) {
  const { ports, tenant } = job;
  const wait = notice.due - ports.now().getTime();
  // Only a wrong clock sets a time that is further off.
  if (notice.state === "gathering" && wait > 0 && wait <= LONGEST_GATHERING_MS) return new Date(notice.due);
  if (notice.state === "gathering") await ports.sessions.unread.close(tenant.name, notice.id);

  const naming = (sender: Sender): Sender => ({
    ...sender,
    async send(held) {
      const event = await withMembers(ports, notice, held.event);
      return event ? sender.send({ ...held, event }) : { ok: true, outcome: null };
    },
  });
  const at = new Date(notice.due).toISOString();
  const send = (name: string, sender: Sender) => {
    const event = { ...own, id: name, session_id: NO_SESSION, turn: 0, current_node: "", at };
    return deliver(ports, sharedReceipts(ports, tenant.name).at(name), event, naming(sender));
  };
  const { webhook, notify } = tenant.settings;
  const names = namesOf(notice.id);
  const mail = mailSender(job, "staff_mail", (event) => gatheredMail(job, event));
  return soonest([
    ...(webhook ? [send(names.webhook, webhookSender(ports, webhook))] : []),
    ...(notify.email.length > 0 ? [send(names.mail, mail)] : []),
  ]);
}

/** The event of the notice's first conversation, with the ids of all that are left. Undefined when none is. */
async function withMembers(ports: WorkerPorts, notice: UnreadNotice, { tenant, id, at }: WebhookEvent) {
  const { sessions } = ports;
  const { members = [] } = (await sessions.unread.all(tenant)).find((each) => each.id === notice.id) ?? {};
  const events: WebhookEvent[] = [];
  for (const { session_id, turn: number } of members) {
    // One that cannot be read must not hold up the rest.
    const session = await sessions.load(tenant, session_id).catch(ignoreUnreadable);
    const turn = session?.turn(number);
    if (session && turn && !(await ownReceipt({ ports, session }, number)))
      events.push(eventAt(session, turn, "", UNREAD));
  }
  return events[0] && { ...events[0], id, at, session_ids: [...new Set(events.map(({ session_id }) => session_id))] };
}

/** Copies a gathered notice's receipts to the conversation. Staff see them there, and it joins no later notice. */
async function keepReceipts(job: Job, notice: UnreadNotice, own: WebhookEvent) {
  for (const way of ["webhook", "mail"] as const) {
    const receipt = await sharedReceipts(job.ports, own.tenant).at(namesOf(notice.id)[way]).get();
    if (!receipt) continue;
    const event = { ...own, id: receipt.event.id, at: receipt.event.at, session_ids: [own.session_id] };
    await receiptOf(job, namesOf(own.turn)[way]).put({ ...receipt, event });
  }
}

/** Deletes the shared receipts of notices that have no member left. */
export async function dropGatheredReceipts(ports: WorkerPorts, tenant: string): Promise<void> {
  const receipts = sharedReceipts(ports, tenant);
  const stored: string[] = [];
  // Listed first: a notice is in the queue before it has a receipt.
  for await (const name of receipts.names()) stored.push(name);
  const needed = (await ports.sessions.unread.all(tenant)).flatMap(({ id }) => Object.values(namesOf(id)));
  for (const name of stored) if (!needed.includes(name)) await receipts.at(name).delete();
}
