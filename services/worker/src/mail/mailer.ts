import type { MailCause } from "#protocol";

export interface Mail {
  /** The same on every attempt, so that a repeat can be told for one. */
  readonly id: string;
  readonly to: readonly string[];
  readonly replyTo?: string | undefined;
  readonly subject: string;
  /** Plain text: there is no other part, so nobody's words can become markup. */
  readonly text: string;
  readonly language: string;
}

export interface Sent {
  readonly reached: string[];
  /** The server's answer, or why there was none. */
  readonly outcome: string;
  /** Absent when every address was reached. */
  readonly cause?: MailCause;
}

/** Never rejects: a failure is a result. */
export type Mailer = (mail: Mail) => Promise<Sent>;

interface SmtpError extends Error {
  readonly code?: string;
  readonly command?: string;
  readonly responseCode?: number;
}

const TIMEOUTS = { dnsTimeout: 10_000, connectionTimeout: 10_000, greetingTimeout: 15_000, socketTimeout: 60_000 };
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function smtpMailer(url: string, from: string): Mailer {
  const domain = /@([^\s>]+)/.exec(from)?.[1];
  return async ({ id, to, replyTo, subject, text, language }) => {
    try {
      const { accepted, rejectedErrors, response } = await (await transportTo(url)).sendMail({
        ...{ from, replyTo, subject, text },
        to: to.map((address) => ({ name: "", address })),
        messageId: `<${id}@${domain}>`,
        headers: { "Auto-Submitted": "auto-generated", "Content-Language": language },
      });
      const [refusal] = rejectedErrors ?? [];
      if (!refusal) return { reached: [...to], outcome: clip(response) };
      const taken = accepted.map((address) => String(address).toLowerCase());
      return { ...failure(refusal), reached: to.filter((address) => taken.includes(address.toLowerCase())) };
    } catch (error) {
      return failure(error as SmtpError);
    }
  };
}

/** Connects and signs in, and sends nothing. Undefined when that works. */
export const smtpFault = async (url: string) => (await transportTo(url)).verify().then(() => undefined, failure);

async function transportTo(url: string) {
  const { password, hostname } = new URL(url);
  // A password crosses a network only under TLS, unless the address's own query says otherwise.
  const requireTLS = password !== "" && !LOOPBACK.includes(hostname);
  return (await import("nodemailer")).createTransport({ url, requireTLS, ...TIMEOUTS });
}

const failure = (error: SmtpError): Sent => ({ reached: [], outcome: clip(error.message), cause: causeOf(error) });

function causeOf({ code, command, responseCode, message }: SmtpError): MailCause {
  if (code === "EAUTH" || code === "ENOAUTH" || responseCode === 530) return "sign_in";
  if (code === "ETLS" || code === "EREQUIRETLS" || (code === "ESOCKET" && /ssl|tls|certificate/i.test(message)))
    return "tls";
  if (responseCode === undefined) return "unreachable";
  // Other refusals of a recipient, such as to relay, are about the sender, and end when the set-up is mended.
  return command === "RCPT TO" && /\b5\.1\.[0-36]\b/.test(message) ? "bad_address" : "refused";
}

const clip = (text = "") => text.replace(/\s+/g, " ").slice(0, 300);
