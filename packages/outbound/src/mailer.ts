import type { MailCause } from "#protocol";
import { isOfRecipient, type SmtpReply } from "./smtp-reply.ts";

export interface Mail {
  /** The same on every attempt, so that a repeat can be recognised. */
  readonly id: string;
  /** The conversation's id, and the ids of the earlier mails about it, oldest first. */
  readonly thread?: { readonly root: string; readonly earlier: readonly string[] };
  readonly to: readonly string[];
  /** Shown as the sender, in place of the name in `SENDA_MAIL_FROM`. `shopSender` gives it, with `replyTo`. */
  readonly fromName?: string;
  readonly replyTo?: string;
  readonly subject: string;
  /** Plain text: there is no other part, so nobody's words can become markup. */
  readonly text: string;
  readonly language: string;
  /** An address that stops such mail when it gets a POST. */
  readonly unsubscribe?: string;
}

export interface Sent {
  readonly reached: string[];
  /** The server's answer, or why there was none. */
  readonly outcome: string;
  /** Absent when every address was reached. */
  readonly cause?: MailCause;
  /** Each address that was not reached is refused for good. */
  readonly isPermanent?: boolean;
}

/** Never rejects: a failure is a result. */
export type Mailer = (mail: Mail) => Promise<Sent>;

interface SmtpError extends Error, SmtpReply {
  readonly code?: string;
  /** The refusal of each recipient, when all were refused. */
  readonly rejectedErrors?: readonly SmtpError[];
}

const TIMEOUTS = { dnsTimeout: 10_000, connectionTimeout: 10_000, greetingTimeout: 15_000, socketTimeout: 60_000 };
const LONGEST_NAME = 100;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function smtpMailer(url: string, from: string): Mailer {
  const address = /<(.*)>/.exec(from)?.[1] ?? from.trim();
  const domain = address.split("@").at(-1);
  const messageIdOf = (id: string) => `<${id}@${domain}>`;
  return async ({ id, thread, to, fromName, replyTo, subject, text, language, unsubscribe }) => {
    try {
      const { accepted, rejectedErrors, response } = await (await transportTo(url)).sendMail({
        ...{ subject, text },
        from: fromName ? { name: displayName(fromName), address } : from,
        replyTo: replyTo && bare(replyTo),
        to: to.map(bare),
        messageId: messageIdOf(id),
        inReplyTo: thread?.earlier.map(messageIdOf).at(-1),
        // The root is no mail. It ties those that leave together, or whose own ids a mail service replaces.
        references: thread && [thread.root, ...thread.earlier].map(messageIdOf),
        headers: {
          "Auto-Submitted": "auto-generated",
          "Content-Language": language,
          ...(unsubscribe && oneClick(unsubscribe)),
        },
      });
      if (!rejectedErrors?.length) return { reached: [...to], outcome: clip(response) };
      const taken = accepted.map((address) => String(address).toLowerCase());
      return { ...worstOf(rejectedErrors), reached: to.filter((address) => taken.includes(address.toLowerCase())) };
    } catch (thrown) {
      const error = thrown as SmtpError;
      // After the mail itself, one reply stands for all its recipients, and does not say which of them it means.
      if (error.command === "DATA" && to.length > 1) return failure(error, false);
      return worstOf(error.rejectedErrors ?? [error]);
    }
  };
}

/** Given as a text, an address would be parsed, and might turn into several. */
const bare = (address: string) => ({ name: "", address });

/**
 * nodemailer quotes or encodes a name. What is left to remove is what a mail program would still act on: control
 * characters, marks that reverse the line, and the start of an encoded word.
 */
function displayName(name: string): string {
  const plain = name.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").replaceAll("=?", "= ?");
  return [...plain.trim()].slice(0, LONGEST_NAME).join("");
}

/** RFC 8058. Some mail programs cannot read the address if its line is folded, so it is passed as it is. */
const oneClick = (url: string) => ({
  "List-Unsubscribe": { prepared: true, value: `<${url}>` },
  "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
});

/** Connects and signs in, and sends nothing. Undefined when that works. */
export const smtpFault = async (url: string) => (await transportTo(url)).verify().then(() => undefined, failure);

async function transportTo(url: string) {
  const { password, hostname } = new URL(url);
  // A password crosses a network only under TLS, unless the address's own query says otherwise.
  const requireTLS = password !== "" && !LOOPBACK.includes(hostname);
  return (await import("nodemailer")).createTransport({ url, requireTLS, ...TIMEOUTS });
}

/** A fault of the set-up comes before one of an address, and one that may pass before one that is final. */
function worstOf(errors: readonly SmtpError[]): Sent {
  const rank = ({ cause, isPermanent }: Sent) => Number(cause === "bad_address") + Number(isPermanent === true);
  return errors.map((error) => failure(error)).reduce((worst, each) => (rank(each) < rank(worst) ? each : worst));
}

function failure(error: SmtpError, ofRecipient = isOfRecipient(error)): Sent {
  const failed = { reached: [], outcome: clip(error.message) };
  if (!ofRecipient) return { ...failed, cause: causeOf(error) };
  return { ...failed, cause: "bad_address", isPermanent: (error.responseCode ?? 0) >= 500 };
}

function causeOf({ code, responseCode, message }: SmtpError): MailCause {
  if (code === "EAUTH" || code === "ENOAUTH" || responseCode === 530) return "sign_in";
  if (code === "ETLS" || code === "EREQUIRETLS" || (code === "ESOCKET" && /ssl|tls|certificate/i.test(message)))
    return "tls";
  return responseCode === undefined ? "unreachable" : "refused";
}

const clip = (text = "") => text.replace(/\s+/g, " ").slice(0, 300);
