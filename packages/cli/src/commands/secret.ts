import { Command } from "commander";
import { defaultSigningSecret } from "#worker";
import { CannotRun } from "../cannot-run.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import {
  generatedSecrets,
  newSecret,
  refuseIfLost,
  secretFile,
  signingSecrets,
  writeSecrets,
} from "../settings/secret.ts";
import { readSettings } from "../settings/settings.ts";
import { externalUrl, withStores } from "../stores.ts";
import { tenantAsServed } from "../tenants/as-served.ts";

const BY_HAND = `The secret is in SENDA_SECRET, so nothing was changed. To sign with the new one above:
  1. With several servers, add it to SENDA_OLD_SECRETS on each, and restart them.
  2. Set SENDA_SECRET to it, add the present one to SENDA_OLD_SECRETS, and restart each server.`;

export const command = new Command("secret").description("work on the secret that signs turns, links and cookies");
command
  .command("rotate")
  .description("sign with a new secret; what the old one signed still verifies")
  .addOption(rootOption())
  .option("--lost", "go on without the old one; the audit then fails on what it signed")
  .action(rotate);
command
  .command("webhook")
  .description("print the secret that verifies the requests to a webhook that has no secret_env")
  .argument("<tenant>", "the tenant")
  .argument("[endpoint]", "one of its endpoints, in place of its webhook")
  .addOption(rootOption())
  .action(printWebhookSecret);

async function rotate({ root, lost }: { root: string; lost?: boolean }) {
  const settings = readSettings(root);
  const secret = newSecret();
  if (settings.SENDA_SECRET || externalUrl(settings.SENDA_STORE)) {
    console.log(secret);
    return console.error(BY_HAND);
  }
  const held = generatedSecrets(settings);
  if (!held && !lost) await withStores(settings, ({ sessions }) => refuseIfLost(settings, sessions));
  writeSecrets(settings, { ...held, secret, old: held && [held.secret, ...(held.old ?? [])] }, "next");
  console.log(
    `${secretFile(settings)} has a new secret. Restart each server to sign with it, and keep a new copy of that file.`,
  );
}

async function printWebhookSecret(tenant: string, name: string | undefined, { root }: CommonOptions) {
  const settings = readSettings(root);
  const { webhook, endpoints } = (await tenantAsServed(settings, tenant)).settings;
  const [entry, what] = name === undefined ? [webhook, "webhook"] : [endpoints.get(name), `endpoint "${name}"`];
  if (!entry || !URL.canParse(entry.url))
    throw new CannotRun(`The settings of "${tenant}" have no ${what} with an address.`);
  if (entry.secretEnv) throw new CannotRun(`That ${what} is signed with the secret in ${entry.secretEnv}.`);
  if (entry.secret !== undefined)
    throw new CannotRun(`That ${what} is signed with a secret that was typed in the console.`);
  const { secret } = await withStores(settings, ({ sessions }) => signingSecrets(settings, sessions));
  console.log(defaultSigningSecret(secret, tenant, entry.url));
}
