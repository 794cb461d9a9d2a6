import { Command } from "commander";
import { hasFollowUps } from "#engine";
import { isError } from "#flow";
import { UnreadableDocument } from "#store";
import { checkChannelReminders, checkChannels } from "../doctor/check-channels.ts";
import { checkModel } from "../doctor/check-model.ts";
import { checkAddresses, checkNetwork, checkReminders } from "../doctor/check-network.ts";
import { checkStores } from "../doctor/check-stores.ts";
import { checkTranscriber } from "../doctor/check-transcriber.ts";
import { type Checked, failed, ok, type RunCheck } from "../doctor/result.ts";
import { Models } from "../models/models.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { readSettings } from "../settings/settings.ts";
import { tenantsAsServed, tenantsInFilesAlone } from "../tenants/as-served.ts";
import { count } from "../terminal/text.ts";

export const command = new Command("doctor")
  .description("try each configured part, and say how to mend what fails")
  .addOption(rootOption())
  .option("--json", "print { passed, checks } as JSON")
  .action(doctor);

async function doctor({ root, json }: CommonOptions) {
  const settings = readSettings(root);
  const checks: Checked[] = [];
  const runCheck: RunCheck = async (part, check) => {
    const result = await Promise.resolve()
      .then(check)
      .catch((error: Error) => failed(error.message));
    checks.push({ part, ...result });
    if (!json) console.log(`${result.status.padEnd(8)}${part}: ${result.detail}`);
  };

  const tenants = await tenantsAsServed(settings).catch(async (error) => {
    // A store that does not answer is reported below.
    if (error instanceof UnreadableDocument) await runCheck("tenants", () => failed(error.message));
    return tenantsInFilesAlone(settings);
  });
  await checkNetwork(runCheck, settings);
  await checkStores(
    runCheck,
    settings,
    tenants.map(({ name }) => name),
  );
  const models = new Models(settings);
  for (const { name, version, files, settings: own } of tenants) {
    await runCheck(`${name}: files`, () => {
      if (!files) return ok(version ? "Its flow is in the store." : "It has no flow yet.");
      const errors = count(files.findings.filter(isError).length, "error");
      return version ? ok("They compile.") : failed(`They have ${errors}. Run \`senda check\`.`);
    });
    if (!version) continue;
    await checkAddresses(runCheck, settings, name, own);
    if (hasFollowUps(version.flow)) await runCheck(`${name}: reminders`, () => checkReminders(settings, own));
    await checkChannels(runCheck, settings, name, own, version);
    if (hasFollowUps(version.flow)) await checkChannelReminders(runCheck, name, own);
    await runCheck(`${name}: model`, async () => {
      const model = models.for(own.model);
      await models.loaded();
      return checkModel(model, name, version);
    });
    await runCheck(`${name}: transcriber`, () =>
      checkTranscriber(models.transcriberFor(own.model), version.flow, Object.keys(own.channels).length > 0),
    );
  }
  await models.close();

  const of = (status: Checked["status"]) => checks.filter((check) => check.status === status).length;
  const summary = `\n${count(of("failed"), "failure")}, ${count(of("warning"), "warning")}`;
  console.log(json ? JSON.stringify({ passed: of("failed") === 0, checks }, null, 2) : summary);
  process.exitCode = of("failed") === 0 ? 0 : 1;
}
