import { smtpMailer } from "#worker";
import { CannotRun } from "./cannot-run.ts";
import type { Settings } from "./settings.ts";

/** Undefined when no mail server is set. */
export function mailerOf({ SENDA_SMTP_URL, SENDA_MAIL_FROM }: Settings) {
  if (!SENDA_SMTP_URL) return undefined;
  if (!SENDA_MAIL_FROM) throw new CannotRun("SENDA_MAIL_FROM must be set with SENDA_SMTP_URL.");
  return smtpMailer(SENDA_SMTP_URL, SENDA_MAIL_FROM);
}
