import { smtpMailer } from "#outbound";
import type { MailCause } from "#protocol";
import { CannotRun } from "../cannot-run.ts";
import type { Settings } from "./settings.ts";

export function mailerOf({ SENDA_SMTP_URL, SENDA_MAIL_FROM }: Settings) {
  if (!SENDA_SMTP_URL) return undefined;
  if (!SENDA_MAIL_FROM) throw new CannotRun("SENDA_MAIL_FROM must be set with SENDA_SMTP_URL.");
  return smtpMailer(SENDA_SMTP_URL, SENDA_MAIL_FROM);
}

/** With no public address set, links in mail lead to the worker's own, which is of use only if it serves the chat too. */
export function canMailCustomers(settings: Settings, isWorkerHere: boolean): boolean {
  const hasLinks = isWorkerHere || Boolean(settings.SENDA_CHAT_URL ?? settings.SENDA_PUBLIC_URL);
  return Boolean(settings.SENDA_SMTP_URL && settings.SENDA_MAIL_FROM) && hasLinks;
}

export const MAIL_ADVICE: Record<MailCause, string> = {
  not_set_up: "SENDA_SMTP_URL is not set. Set it and SENDA_MAIL_FROM.",
  unreachable: "The mail server cannot be reached. Check the host and the port in SENDA_SMTP_URL.",
  tls: "No secure connection could be made. Port 465 takes smtps://, 587 takes smtp://, and the certificate must be valid.",
  sign_in: "The mail server refused the sign-in. Check the user and the password in SENDA_SMTP_URL.",
  refused: "The mail server refused the mail. Check that it lets SENDA_MAIL_FROM send, and to these addresses.",
  bad_address:
    'The address does not exist, or takes no mail. Check "notify" in tenant.yaml, or Settings in the console.',
};
