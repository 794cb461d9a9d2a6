import { randomUUID } from "node:crypto";
import { Command } from "commander";
import { languageFor } from "#conversation";
import { localize } from "#engine";
import { loadTenant, pathOf } from "#flow";
import type { MailCause } from "#protocol";
import { testLetter } from "#worker";
import { CannotRun } from "../cannot-run.ts";
import { mailerOf } from "../mail.ts";
import { chooseTenants, describeFindings, rootOption } from "../project.ts";
import { publicUrlOf, readSettings } from "../settings.ts";

const CAUSES: Record<MailCause, string> = {
  not_set_up: "SENDA_SMTP_URL is not set. Set it and SENDA_MAIL_FROM.",
  unreachable: "The mail server cannot be reached. Check the host and the port in SENDA_SMTP_URL.",
  tls: "No secure connection could be made. Port 465 takes smtps://, 587 takes smtp://, and the certificate must be valid.",
  sign_in: "The mail server refused the sign-in. Check the user and the password in SENDA_SMTP_URL.",
  refused: "The mail server refused the mail. Check that it lets SENDA_MAIL_FROM send, and to these addresses.",
  bad_address: 'The mail server knows no such recipient. Check "notify" in tenant.yaml.',
};

export function notifyCommand(): Command {
  return new Command("notify")
    .description("send a test mail to a tenant's staff, and name the cause if it fails")
    .argument("<tenant>", "the tenant")
    .addOption(rootOption())
    .option("--json", "print { sent, reached, cause, outcome } as JSON")
    .action(notify);
}

async function notify(name: string, { root, json }: { root: string; json?: boolean }): Promise<void> {
  const settings = readSettings(root);
  await chooseTenants(settings.root, name);
  const { version, settings: own, findings, texts } = await loadTenant(settings.root, name);
  if (!version) {
    console.error(describeFindings(name, findings, texts));
    process.exitCode = 1;
    return;
  }
  const to = own.notify.email;
  if (to.length === 0)
    throw new CannotRun(
      `Nobody is to be mailed. Add "notify: { email: [ADDRESS] }" to ${pathOf("tenant.yaml", name)}.`,
    );
  const mailer = mailerOf(settings);
  if (!mailer) throw new CannotRun(CAUSES.not_set_up);
  if (!settings.SENDA_PUBLIC_URL)
    console.error("SENDA_PUBLIC_URL is not set, so links in mail work only on the server.");

  const language = languageFor({ settings: own }, version, undefined);
  const link = `${publicUrlOf(settings, "http://127.0.0.1:3000")}/admin/${encodeURIComponent(name)}/inbox`;
  const letter = testLetter(localize(version.flow.name, language), language, link);
  const { reached, cause, outcome } = await mailer({ id: randomUUID(), to, ...letter });
  if (json) console.log(JSON.stringify({ sent: !cause, reached, cause: cause ?? null, outcome }));
  else if (reached.length > 0) console.log(`Sent a test to ${reached.join(", ")}.`);
  if (!cause) return;
  console.error(
    `Not sent to ${to.filter((each) => !reached.includes(each)).join(", ")}. ${CAUSES[cause]}\n  ${outcome}`,
  );
  process.exitCode = 1;
}
