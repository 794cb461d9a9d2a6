import { shopSender } from "#conversation";
import type { Mail, Sent } from "#outbound";
import { isMailbox, type WebhookEvent } from "#protocol";
import { noteTrouble } from "#store";
import type { Sender } from "../notices/deliver.ts";
import type { Job } from "../ports.ts";
import { earlierMails } from "./thread.ts";

/** The pauses grow to five minutes, and the attempts go on for a month. */
export const MAIL_PAUSES_MS = [1, 2, 5, 10, 15, 30, 60, 120, ...Array<number>(30 * 288).fill(300)].map(
  (seconds) => seconds * 1000,
);

/** `write` is called at each attempt, so a mail that was delayed tells how things are when it leaves. */
export function mailSender(
  { ports, tenant }: Job,
  channel: NonNullable<Sender["channel"]>,
  write: (event: WebhookEvent) => Promise<Omit<Mail, "id" | "thread" | "fromName" | "replyTo">>,
): Sender {
  return {
    channel,
    pausesMs: MAIL_PAUSES_MS,
    async send({ event, reached: before = [] }) {
      const mail = await write(event);
      if (mail.to.length === 0 || !mail.to.every(isMailbox))
        return { ok: false, isPermanent: true, outcome: null, cause: "bad_address" };
      const to = mail.to.filter((address) => !before.includes(address));
      if (to.length === 0) return { ok: true, outcome: null };
      // A mail that gathers conversations belongs to the thread of none.
      const thread = event.session_ids
        ? undefined
        : { root: event.session_id, earlier: await earlierMails(ports, channel, event) };
      const sender = await shopSender(ports.compiled, tenant, mail.language);
      const sent = (await ports.mailer?.({ ...mail, ...sender, id: event.id, thread, to })) ?? NOT_SET_UP;
      const { outcome, cause, isPermanent = false } = sent;
      const reached = [...before, ...sent.reached];
      // A call that none of the staff has got is kept, and leaves once the settings name an address that works.
      const isUnheard = channel === "staff_mail" && reached.length === 0;
      const trouble = cause === "bad_address" && !isUnheard ? undefined : cause;
      // A trouble's record outlives the session, so it must not hold an answer that quotes a customer's address.
      const told = channel === "staff_mail" ? outcome : "";
      await noteTrouble(ports, event.tenant, "mail", trouble && { cause: trouble, detail: told });
      return { ok: !cause, isPermanent: isPermanent && !isUnheard, outcome, cause, reached: cause && reached };
    },
  };
}

const NOT_SET_UP: Sent = { reached: [], outcome: "SENDA_SMTP_URL is not set", cause: "not_set_up" };
