import { Command, InvalidArgumentError } from "commander";
import { tryCases } from "#eval";
import { CASES_FILE, loadTenant, settingsFor, sourcePath, splitRecords } from "#flow";
import { briefTestText, testReportOf } from "#harness";
import type { AdviceChange, TriedCases } from "#protocol";
import {
  erasedWordsText,
  type Impact,
  liveVersion,
  loadSettings,
  lossesText,
  mergeSettingsFile,
  type PublishResult,
  publish,
  publishSettings,
} from "#release";
import { entryOf, readFilesAgain, readRegister } from "#store";
import { durationInWords, printable } from "#text";
import { CannotRun } from "../cannot-run.ts";
import { withReadyModel } from "../models/models.ts";
import { acceptOption, type ReleaseOptions, rootOption } from "../options.ts";
import { projectSettings } from "../project.ts";
import { withStores } from "../stores.ts";
import { describeCases } from "../terminal/describe-cases.ts";
import { count, describeFindings } from "../terminal/text.ts";

interface Options extends ReleaseOptions {
  readonly force?: boolean;
  readonly cases?: boolean;
  readonly share?: number;
}

export const command = new Command("publish")
  .description("check, test, replay stored conversations, then make the files live")
  .argument("<tenant>", "the tenant to publish")
  .addOption(rootOption())
  .option("--dry-run", "show who would be served otherwise, and change nothing")
  .option("--force", "go over an edit from the browser that was never pulled")
  .addOption(acceptOption())
  .option("--cases", "first read the tenant's cases with the files and the live version, and show what changed")
  .option("--share <percent>", "give it to this share of new conversations only, as a trial", percentage)
  .option("--json", "print { status, version, previous, refusal, impact, cautions, findings, tests } as JSON")
  .action(publishFiles);

function percentage(text: string): number {
  const share = Number(/^(\d+) ?%?$/.exec(text)?.[1]);
  if (share >= 1 && share <= 100) return share;
  throw new InvalidArgumentError("It must be a whole number from 1 to 100.");
}

async function publishFiles(tenant: string, options: Options) {
  const { root, dryRun, force, accept, cases, share, json } = options;
  const settings = await projectSettings(root, tenant);
  const { version, sources, findings, texts, settingsText = "" } = await loadTenant(settings.root, tenant);
  if (findings.length > 0) (json ? console.error : console.log)(`${describeFindings(tenant, findings, texts)}\n`);

  // Errors in tenant.yaml, and files that cannot be read, are not in the sources.
  const refusal = { code: "check_failed", detail: "The files have errors." } as const;
  let result: PublishResult = {
    status: "refused",
    refusal,
    version: null,
    previous: null,
    impact: null,
    cautions: null,
    findings,
    tests: null,
  };
  let tried: TriedCases["items"] | undefined;
  if (version) {
    const records = splitRecords(sources[CASES_FILE] ?? "");
    if (cases && records.length === 0) throw new CannotRun(`${sourcePath(CASES_FILE, tenant)} holds no cases.`);
    await withStores(settings, async (stores) => {
      const register = await readRegister(stores.objects);
      if (entryOf(register, tenant)?.state === "erasing")
        throw new CannotRun(`"${tenant}" is being erased. Publish it once a server has finished that.`);
      const own = settingsFor(
        version,
        mergeSettingsFile(await loadSettings(stores, tenant), settings.root, settingsText).text,
      );
      if (cases) {
        const live = await liveVersion(stores, tenant);
        tried = await withReadyModel(settings, own.model, "--cases", (model) =>
          tryCases({ tenant, model, draft: version, live }, records),
        );
        if (!json) console.log(`${describeCases(tried)}\n`);
      }
      result = await publish(stores, tenant, sources, {
        from: "disk",
        dryRun,
        force,
        accept,
        share,
        zone: own.hours.zone,
      });
      if (result.refusal || dryRun) return;
      await publishSettings(stores, settings.root, tenant, settingsText);
      await readFilesAgain(stores, tenant);
    });
  }
  if (result.erased_words_in) console.error(erasedWordsText(tenant, result.erased_words_in));
  const tests = result.tests && { ...result.tests, cases: result.tests.cases.filter(({ passed }) => !passed) };
  console.log(json ? JSON.stringify({ ...result, findings, tests, cases: tried }, null, 2) : describe(tenant, result));
  process.exitCode = result.refusal ? 1 : 0;
}

function describe(tenant: string, result: PublishResult): string {
  const { status, refusal, version, previous, tests, impact, unaccepted } = result;
  const summary = {
    published: `Version ${version} of "${tenant}" is live${previous ? `, in place of ${previous}` : ""}.`,
    trial: `Version ${version} of "${tenant}" is on trial beside ${previous}. End it with \`senda trial ${tenant} --promote\` or \`--drop\`.`,
    unchanged: `Version ${version} of "${tenant}" was live already.`,
    dry_run: `Version ${version} of "${tenant}" can be published${unaccepted ? " once each loss is accepted" : ""}. Nothing was changed.`,
    refused: `"${tenant}" was not published. ${refusal?.detail}`,
  }[status];
  return [tests && briefTestText(testReportOf([tests])), impact && describeImpact(impact), lossesText(result), summary]
    .filter(Boolean)
    .join("\n\n");
}

const KIND_NAMES = {
  handoff: "Another hand-off",
  product: "Another product",
  diagnosis: "Another diagnosis",
  wait: "Another wait",
  question: "Another question",
};

function describeImpact(impact: Impact): string {
  const { replayed, stopped_at, by_kind, examples, advice, advice_total, damaged, damaged_sessions } = impact;
  const lines = [`Replayed ${count(replayed, "conversation")}: ${describeChanged(impact)}`];
  for (const { name, count: stopped } of stopped_at) lines.push(`  Stopped at ${name}: ${stopped}`);
  for (const [at, { kind, session_id, turn, before, after }] of examples.entries()) {
    if (kind !== examples[at - 1]?.kind) lines.push(`  ${KIND_NAMES[kind]}: ${by_kind[kind]}`);
    lines.push(`    ${session_id} turn ${turn}: ${describeResult(before)} → ${describeResult(after)}`);
  }
  lines.push(...advice.flatMap(describeAdvice));
  if (advice_total > advice.length) lines.push(`  And ${count(advice_total - advice.length, "more changed number")}.`);
  if (damaged > 0) lines.push(`Skipped ${count(damaged, "damaged session")}: ${damaged_sessions.join(", ")}`);
  return lines.join("\n");
}

function describeAdvice(change: AdviceChange): string[] {
  const { kind, id, column, value, varies, examples } = change;
  const place = { step: `Step ${id}`, faq: `FAQ ${id}`, product: `The ${column} of ${id}`, packs: `Packs of ${id}` };
  const figures = ({ before, after }: Pick<AdviceChange, "before" | "after">) =>
    printable(`${before ?? "nothing"} → ${after ?? "nothing"}`);
  const conversations = count(change.count, "conversation");
  const summary = varies
    ? `other figures for ${conversations}, such as ${figures(change)}`
    : `${figures(change)} for ${conversations}`;
  return [
    `  ${place[kind]}${value ? `, ${value}` : ""}: ${summary}`,
    ...examples.map((each) => `    ${each.session_id} turn ${each.turn}: ${figures(each)}`),
  ];
}

function describeChanged({ replayed, changed, unfinished }: Impact): string {
  if (unfinished === 0) return `${changed || "none"} would change.`;
  const unknown = `${unfinished} could not be replayed to their end, so what they would get is not known.`;
  if (changed > 0) return `${unknown} At least ${changed} would change.`;
  return unfinished < replayed ? `${unknown} The others go as before.` : unknown;
}

function describeResult(served: Impact["examples"][number]["before"]) {
  const { product_ids, question, handoff_reason, urgent, identified = {}, wait_ms, feedback_after_ms } = served;
  const parts = [
    ...Object.entries(identified).map(([field, value]) => printable(`${field} is ${value}`)),
    product_ids.join(", "),
    handoff_reason && `${urgent ? "urgent " : ""}hand-off (${handoff_reason})`,
    question && `asks ${question}`,
    wait_ms && `waits ${durationInWords(wait_ms, "en")}`,
    feedback_after_ms && `asks after ${durationInWords(feedback_after_ms, "en")} whether it worked`,
  ];
  return parts.filter(Boolean).join(", ") || "ends with no product";
}
