import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { countSigned, lossesText } from "#release";
import { isStoreInUse } from "#store";
import { buildIndex } from "#worker";
import { BACKUP_NAME, entriesIn, headOf } from "../backup/backup-file.ts";
import { planRestore } from "../backup/restore-store.ts";
import { CannotRun } from "../cannot-run.ts";
import { openLog } from "../log.ts";
import { acceptOption, type CommonOptions, rootOption } from "../options.ts";
import {
  auditSecrets,
  existingSecrets,
  generatedSecrets,
  readSecretFile,
  type SecretFile,
  secretFile,
  writeSecrets,
} from "../settings/secret.ts";
import { readSettings, type Settings } from "../settings/settings.ts";
import { withStores } from "../stores.ts";
import { count } from "../terminal/text.ts";

interface Options extends CommonOptions {
  readonly force?: boolean;
  readonly secret?: string;
  readonly accept?: string[];
}

export const command = new Command("restore")
  .description("put a backup into the store, and rebuild the index")
  .argument("<file>", "the backup, or a folder, for the latest in it")
  .addOption(rootOption())
  .option("--force", "replace the sessions that the store has; whoever was shut out stays so")
  .option("--secret <file>", "on another machine: your copy of secret.json")
  .addOption(acceptOption())
  .option("--json", "print { sessions, erased } as JSON")
  .action(restore);

async function restore(place: string, { root, force, secret, accept, json }: Options) {
  const settings = readSettings(root);
  const file = existsSync(place) && statSync(place).isDirectory() ? latestIn(place) : place;
  const head = await headOf(file);
  const named = secret === undefined ? undefined : readSecretFile(secret);
  if (secret !== undefined && !named) throw new CannotRun(`There is no file ${secret}.`);
  await withStores(settings, async (stores) => {
    if (!force && (await isStoreInUse(stores.objects)))
      throw new CannotRun("The store has sessions or accounts. Back them up, then replace them with --force.");
    const plan = await planRestore(stores, { at: head.at, entries: () => entriesIn(file) }, accept);
    if (plan.refused.length > 0) {
      const losses = plan.refused.map((each) => `"${each.tenant}":\n${lossesText({ ...each, unmatched: undefined })}`);
      console.error(
        ["Nothing was restored: the backup protects customers less than what is live.", ...losses].join("\n\n"),
      );
      process.exitCode = 1;
      return;
    }
    if (named) takeSecrets(settings, named, plan.isOwn ? "audit_only" : "old");
    if (head.secrets) takeSecrets(settings, head.secrets, "audit_only");
    const secrets = existingSecrets(settings);
    const { sessions, erased, kept, accounts, addedTokens, erasedTenants } = await plan.apply(secrets);
    console.log(
      json ? JSON.stringify({ sessions, erased }) : `Restored ${count(sessions, "session")} as of ${head.at}.`,
    );
    const notes = [
      erased > 0 && !json && `${count(erased, "session")} that had been erased since stayed so.`,
      erasedTenants.length > 0 && `These tenants were erased since, and were left out: ${erasedTenants.join(", ")}.`,
      kept > 0 &&
        `${count(kept, "session")} did not go back, since the customer has withdrawn an address, is done with a reminder or asked to be erased.`,
      accounts.lowered.length > 0 &&
        `Roles that the backup lacks were taken from ${accounts.lowered.join(", ")}. \`senda user role\` gives them back.`,
      accounts.added.length > 0 &&
        `These accounts have the backup's passwords and roles, so remove any that were shut out since: ${accounts.added.join(", ")}.`,
      addedTokens.length > 0 &&
        `This store knew nothing of these API tokens, so revoke again any that were revoked since: ${addedTokens.join(", ")}.`,
    ];
    for (const note of notes) if (note) console.error(note);

    await stores.index.reset();
    await buildIndex({ ...stores, log: openLog(settings) }, undefined, true);
    const signed = secrets && (await countSigned(stores.sessions, auditSecrets(settings, secrets), plan.tenants, 20));
    if (sessions > 0 && signed?.foreign !== 0) console.error(lackOfSecret(settings, Boolean(named ?? head.secrets)));
  });
}

function latestIn(folder: string): string {
  const name = readdirSync(folder)
    .filter((each) => BACKUP_NAME.test(each))
    .sort()
    .at(-1);
  if (!name) throw new CannotRun(`There is no backup in ${folder}.`);
  return join(folder, name);
}

/**
 * A machine with no secret takes the given ones as its own. Otherwise its own goes on signing, and the others join the
 * list that `as` names. That is `audit_only` when they may have been retired here.
 */
function takeSecrets(settings: Settings, given: SecretFile, as: "old" | "audit_only") {
  const held = generatedSecrets(settings) ?? given;
  const lacked = (secrets: string[]) => secrets.filter((each) => each !== held.secret && !held.old?.includes(each));
  const lists = { old: held.old ?? [], audit_only: [...(held.audit_only ?? []), ...lacked(given.audit_only ?? [])] };
  lists[as] = [...lists[as], ...lacked([given.secret, ...(given.old ?? [])])];
  writeSecrets(settings, { ...held, old: lists.old, audit_only: [...new Set(lists.audit_only)] }, "next");
}

function lackOfSecret(settings: Settings, wasGiven: boolean): string {
  const remedy = settings.SENDA_SECRET
    ? `Add that secret to SENDA_OLD_SECRETS.${wasGiven ? ` The one that came with the backup is in ${secretFile(settings)}.` : ""}`
    : "Restore again with --force --secret <your copy of secret.json>, or set SENDA_SECRET. If it is lost for good, run `senda secret rotate --lost`.";
  return `The backup's sessions were signed with a secret that is not set here, so \`senda audit\` fails on them. ${remedy}`;
}
