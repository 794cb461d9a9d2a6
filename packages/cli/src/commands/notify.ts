import { randomUUID } from "node:crypto";
import { Command } from "commander";
import { languageFor, shopName, testMail } from "#conversation";
import { sourcePath } from "#flow";
import { CannotRun } from "../cannot-run.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { MAIL_ADVICE, mailerOf } from "../settings/mail.ts";
import { publicUrlOf, readSettings } from "../settings/settings.ts";
import { tenantAsServed } from "../tenants/as-served.ts";
import { describeFindings } from "../terminal/text.ts";

export const command = new Command("notify")
  .description("send a test mail to a tenant's staff, and name the cause if it fails")
  .argument("<tenant>", "the tenant")
  .addOption(rootOption())
  .option("--json", "print { sent, reached, cause, outcome } as JSON")
  .action(notify);

async function notify(name: string, { root, json }: CommonOptions) {
  const settings = readSettings(root);
  const { version, settings: own, files } = await tenantAsServed(settings, name);
  if (!version) {
    console.error(files ? describeFindings(name, files.findings, files.texts) : `"${name}" has no flow yet.`);
    process.exitCode = 1;
    return;
  }
  const to = own.notify.email;
  if (to.length === 0)
    throw new CannotRun(
      `Nobody is to be mailed. Give an address in the console's Settings, or add "notify: { email: [ADDRESS] }" to ${sourcePath("tenant.yaml", name)}.`,
    );
  const mailer = mailerOf(settings);
  if (!mailer) throw new CannotRun(MAIL_ADVICE.not_set_up);
  if (!settings.SENDA_PUBLIC_URL)
    console.error("SENDA_PUBLIC_URL is not set, so links in mail work only on the server.");

  const language = languageFor({ settings: own }, version, undefined);
  const link = `${publicUrlOf(settings, "http://127.0.0.1:3000")}/admin/${encodeURIComponent(name)}/inbox`;
  const fromName = shopName({ settings: own }, version.flow, language);
  const letter = { ...testMail(fromName, language, link), fromName, replyTo: own.notify.replyTo };
  const { reached, cause, outcome } = await mailer({ id: randomUUID(), to, ...letter });
  if (json) console.log(JSON.stringify({ sent: !cause, reached, cause: cause ?? null, outcome }));
  else if (reached.length > 0) console.log(`Sent a test to ${reached.join(", ")}.`);
  if (!cause) return;
  console.error(
    `Not sent to ${to.filter((each) => !reached.includes(each)).join(", ")}. ${MAIL_ADVICE[cause]}\n  ${outcome}`,
  );
  process.exitCode = 1;
}
