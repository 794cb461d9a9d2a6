import { CHANNELS } from "#channel";
import { contactOf, factsAfter, identifiedOf, languageFor, reasonInWords, shopName, type Tenant } from "#conversation";
import { figuresOf, nodeOf, REMINDER_ADDRESS, signsAt, summaryOf, type Version, Wording, walk } from "#engine";
import { timeInWords } from "#flow";
import { isSensitive, MASK, maskSensitive, withLiveSensitivity } from "#privacy";
import type { Emergency, Facts, WebhookEvent } from "#protocol";
import { ignoreUnreadable, referenceOf } from "#store";
import { shareInWords } from "#text";
import { excerpt } from "../excerpt.ts";
import { deliver, receiptOf, tellsOfUnread } from "../notices/deliver.ts";
import type { Job } from "../ports.ts";
import { mailSender } from "./mail-sender.ts";
import { mailWords } from "./words.ts";

const MESSAGES = 5;
const LONGEST = 500;

export async function mailStaff(job: Job, name: string, event: WebhookEvent): Promise<Date | null> {
  const { ports, tenant, session } = job;
  if (tenant.settings.notify.email.length === 0) return null;
  const sender = mailSender(job, "staff_mail", () => staffMail(job, event));
  return deliver(ports, receiptOf(job, name), { ...event, id: `${session.head.id}-${name}` }, sender);
}

/** The subject holds none of the customer's words. In the body each stays on one line, and all come after the link. */
async function staffMail(job: Job, event: WebhookEvent) {
  const { tenant, session } = job;
  const { compiled, publicUrl } = job.ports;
  const { id, flow_version, snapshot } = session.head;
  const [version, live] = await Promise.all([compiled.version(tenant.name, flow_version), compiled.live(tenant.name)]);
  const flow = withLiveSensitivity(version.flow, live.flow);
  const language = languageFor(tenant, live);
  const t = mailWords(language);
  const stored = await session.turnsInSlices();
  const turns = await maskSensitive(flow, stored);

  const contact = contactOf(flow, snapshot.facts);
  const answers = Object.entries(turns.reduce(factsAfter, {})).filter(
    ([field]) =>
      !Object.hasOwn(contact, field) && field !== REMINDER_ADDRESS.name && flow.fields.get(field)?.type !== "photo",
  );
  const listed = (facts: Facts) =>
    summaryOf(flow, language, facts).map(({ label, text }) => `- ${label}: ${excerpt(text, LONGEST)}`);
  const { values } = walk(flow, snapshot.facts);
  const figures = figuresOf(new Wording(flow, language), values).map(
    ({ name, label, text }) => `- ${label}: ${isSensitive(flow, name) ? MASK : text}`,
  );
  const tables = identifiedOf(flow, language, snapshot.facts).map(({ node, field, label, status, candidates }) => {
    // Like a computed value, the shares would give a sensitive answer away.
    if ([field, ...signsAt(nodeOf(flow, node))].some((name) => isSensitive(flow, name))) return `- ${label}: ${MASK}`;
    const shares = candidates.map(({ label, share }) => `${label} ${shareInWords(share, language)}`);
    return `- ${label} (${t(status)}): ${shares.join("; ") || "–"}`;
  });
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [[`${title}:`, ...lines].join("\n")] : []);
  const written = turns.flatMap(({ input }) => (input.text === undefined ? [] : `> ${excerpt(input.text, LONGEST)}`));
  const photos = turns.filter(({ input }) => input.photo).length;
  const files = turns.filter(({ input }) => input.file ?? input.shared).length;

  const isDoubted = ({ status, reason }: Emergency) => status === "doubted" && reason === event.reason;
  const doubt = event.urgent && snapshot.custody.emergencies.some(isDoubted) ? ` (${t("unconfirmed")})` : "";
  const isUnread = event.reason === "unread" && stored.some(tellsOfUnread);
  const reason = isUnread ? t("unread") : reasonOf(version, language, event) + doubt;
  const marks = [...(event.urgent ? [t("urgent")] : []), ...(event.type === "reminder" ? [t("reminder")] : [])];
  const since = timeInWords(turns[event.turn]?.at ?? event.at, language, tenant.settings.hours.zone);
  const paragraphs = [
    `${t(isUnread ? "unread_waits" : "waits")}\n${t("reason")}: ${reason}\n${t("since")}: ${since}`,
    ...(await deadlineOf(job, language)),
    `${t("open")}\n${linkTo(publicUrl, tenant, id)}`,
    ...section(t("contact"), Object.keys(contact).length > 0 ? listed(contact) : [t("no_contact")]),
    ...section(t("answers"), listed(Object.fromEntries(answers))),
    ...section(t("signs"), tables),
    ...section(t("figures"), figures),
    ...section(t("wrote"), written.slice(-MESSAGES)),
    ...(photos > 0 ? [`${t("photos")}: ${photos}`] : []),
    ...(files > 0 ? [`${t("files")}: ${files}`] : []),
  ];
  return {
    to: tenant.settings.notify.email,
    // The id keeps a mail program from folding different customers into one thread.
    subject: `${[...marks, shopName(tenant, live.flow, language), reason].join(" · ")} ${referenceOf(id)}`,
    text: `${paragraphs.join("\n\n")}\n`,
    language,
  };
}

/** On a channel, when the window for replies closes, and what happens to a later one. */
async function deadlineOf({ ports, tenant: { name, settings }, session: { head } }: Job, language: string) {
  const thread = head.channel && (await ports.sessions.thread(name, head.id).get().catch(ignoreUnreadable));
  if (!head.channel || !thread) return [];
  const t = mailWords(language);
  const { title, windowMs } = CHANNELS[head.channel];
  const time = timeInWords(new Date(thread.wrote_at + windowMs), language, settings.hours.zone);
  const afterwards = t(settings.channels[head.channel]?.template ? "then_template" : "then_nothing");
  return [`${t("answer_by").replace("{channel}", title)}: ${time}\n${afterwards}`];
}

const linkTo = (publicUrl: string, { name }: Tenant, id: string) =>
  `${publicUrl}/admin/${encodeURIComponent(name)}/sessions/${id}`;

/** For many conversations with unread words. There may be hundreds, so it holds only their links. */
export async function gatheredMail({ ports, tenant }: Job, { at, session_ids = [] }: WebhookEvent) {
  const { compiled, publicUrl } = ports;
  const live = await compiled.live(tenant.name);
  const language = languageFor(tenant, live);
  const t = mailWords(language);
  const count = `${t("conversations")}: ${session_ids.length}`;
  const time = timeInWords(at, language, tenant.settings.hours.zone);
  const links = session_ids.map((id) => linkTo(publicUrl, tenant, id));
  return {
    to: tenant.settings.notify.email,
    subject: [shopName(tenant, live.flow, language), t("unread"), count, time].join(" · "),
    text: `${t("unread_gathered")}\n\n${count}\n${links.join("\n")}\n`,
    language,
  };
}

function reasonOf(version: Version, language: string, { type, reason }: WebhookEvent): string {
  return reasonInWords(version, language, type === "approval" || type === "needs_human" ? type : reason);
}
