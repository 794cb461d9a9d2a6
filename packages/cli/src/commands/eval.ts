import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import type { Version } from "#engine";
import { CASES_FILE, loadTenant, pathOf } from "#flow";
import {
  compareEvals,
  type EvalCase,
  type EvalReport,
  type EvalResult,
  evalReportOf,
  evalText,
  parseEvalReport,
  readCases,
  runCase,
  sampleCases,
} from "#harness";
import type { Model } from "#model";
import { CannotRun } from "../cannot-run.ts";
import { withReadyModel } from "../models.ts";
import { progressBar } from "../progress.ts";
import { chooseTenants, count, describeFindings, rootOption } from "../project.ts";
import { readSettings } from "../settings.ts";
import { textIn, withFile } from "../with-file.ts";

interface Options {
  readonly root: string;
  readonly against?: string;
  readonly report?: string;
  readonly json?: boolean;
  readonly sample?: number;
  readonly seed: string;
  readonly by?: string[];
  readonly cold?: boolean;
  readonly minRight?: number;
  readonly maxWrong?: number;
}

const MOST_FAULTS = 50;
/** A model that is silent on this many cases from the start is not there, and the rest would wait in vain. */
const SILENT_START = 5;

export function evalCommand(): Command {
  return new Command("eval")
    .description("measure how well the model reads labelled messages: right, wrong and abstained")
    .argument("<tenant>", "the tenant whose flow the messages answer")
    .argument("[cases]", "a file with one JSON case a line (default: the tenant's cases.jsonl)")
    .addOption(rootOption())
    .option("--against <report>", "list what broke and what was mended since an earlier report")
    .option("--report <file>", "also write the report there, as JSON")
    .option("--json", "print the report as JSON")
    .option("--sample <n>", "run only this many cases, drawn by --seed", size)
    .option("--seed <seed>", "the same seed draws the same sample", "1")
    .option("--by <key>", "also group by this key of the cases", (key, keys: string[] = []) => [...keys, key])
    .option("--cold", "do not wait for the local model to prepare the flow")
    .option("--min-right <percent>", "exit 1 when fewer are right", percent)
    .option("--max-wrong <percent>", "exit 1 when more are wrong", percent)
    .action(evaluate);
}

async function evaluate(tenant: string, named: string | undefined, options: Options): Promise<void> {
  const root = resolve(options.root);
  const file = named ?? join(options.root, pathOf(CASES_FILE, tenant));
  await chooseTenants(root, tenant);
  const { version, settings, findings, texts } = await loadTenant(root, tenant);
  if (!version) throw new CannotRun(`The flow has errors.\n\n${describeFindings(tenant, findings, texts)}`);
  const all = casesIn(file, version, options.by);
  const { seed, sample: wanted = all.length } = options;
  const cases = sampleCases(all, wanted, seed);
  const earlier = options.against === undefined ? undefined : earlierReport(options.against, cases);
  if (options.report !== undefined) checkWritable(options.report, file);

  const { id, results } = await withReadyModel(readSettings(root), settings.model, "eval", async (model) => {
    if (model.prepare && !options.cold) {
      console.error(`Preparing the model for ${tenant}…`);
      await model.prepare(version);
    }
    return { id: model.id, results: await runAll(tenant, version, model, cases) };
  });

  const sample = cases.length < all.length ? { size: cases.length, of: all.length, seed } : null;
  const measured = evalReportOf({ tenant, model: id, sample }, results, options.by);
  const report = earlier ? { ...measured, changes: compareEvals(earlier, results) } : measured;
  const json = JSON.stringify(report, null, 2);
  console.log(options.json ? json : evalText(report));
  const { report: target } = options;
  if (target !== undefined) withFile(`write the report to ${target}`, () => writeFileSync(target, `${json}\n`));
  const failures = shortfalls(report, options);
  for (const failure of failures) console.error(failure);
  process.exitCode = failures.length > 0 ? 1 : 0;
}

async function runAll(tenant: string, version: Version, model: Model, cases: EvalCase[]): Promise<EvalResult[]> {
  const results: EvalResult[] = [];
  const bar = progressBar(`Measuring ${tenant}`, cases.length);
  try {
    for (const evalCase of cases) {
      const result = await runCase(tenant, version, model, evalCase);
      bar.update(results.push(result));
      const isDue = results.length === Math.min(SILENT_START, cases.length);
      if (isDue && results.every(({ failed, raw }) => failed && raw === null)) {
        const why = new Set(results.flatMap(({ errors }) => errors.map(({ detail }) => detail)));
        throw new CannotRun(`eval needs a model, and "${model.id}" does not answer. ${[...why].join(" ")}`);
      }
    }
    return results;
  } finally {
    bar.stop();
  }
}

function shortfalls({ right, wrong, total, changes }: EvalReport, { minRight = 0, maxWrong = 100 }: Options): string[] {
  return [
    changes?.broke.length ? `${count(changes.broke.length, "case")} broke.` : "",
    (100 * right) / total < minRight ? `${right} of ${total} are right, which is under --min-right ${minRight}%.` : "",
    (100 * wrong) / total > maxWrong ? `${wrong} of ${total} are wrong, which is over --max-wrong ${maxWrong}%.` : "",
  ].filter(Boolean);
}

function casesIn(file: string, version: Version, keys: readonly string[] = []): EvalCase[] {
  const { cases, faults } = readCases(textIn(file), version);
  if (faults.length > 0) {
    const lines = faults
      .slice(0, MOST_FAULTS)
      .map(({ line, message }) => `${file}:${line} ${message}`.replace(/\p{Cc}/gu, " "));
    const rest = faults.length > MOST_FAULTS ? ` (the first ${MOST_FAULTS} are shown)` : "";
    throw new CannotRun([`The cases have ${count(faults.length, "error")}${rest}.`, ...lines].join("\n"));
  }
  if (cases.length === 0) throw new CannotRun(`${file} holds no cases.`);
  const known = new Set(["expect", ...cases.flatMap(({ labels }) => Object.keys(labels))]);
  const stray = keys.find((key) => !known.has(key));
  if (stray === undefined) return cases;
  throw new CannotRun(`The cases cannot be grouped by "${stray}". --by takes: ${[...known].join(", ")}.`);
}

function earlierReport(file: string, cases: readonly EvalCase[]) {
  const parsed = parseEvalReport(textIn(file));
  if ("earlier" in parsed && cases.some(parsed.earlier)) return parsed.earlier;
  const fault = "fault" in parsed ? parsed.fault : "it holds none of these cases";
  throw new CannotRun(`Cannot compare with ${file}: ${fault}. --against takes what --report or --json wrote.`);
}

/** Before the run, so that a long one is not lost to a path that cannot be written. */
function checkWritable(target: string, casesFile: string): void {
  withFile(`write the report to ${target}`, () => {
    mkdirSync(dirname(target), { recursive: true });
    if (!existsSync(target)) return accessSync(dirname(target), constants.W_OK);
    const [report, cases] = [statSync(target, { bigint: true }), statSync(casesFile, { bigint: true })];
    if (report.isDirectory()) throw new Error("it is a folder, not a file");
    if (report.dev === cases.dev && report.ino === cases.ino) throw new Error("it is the cases file");
    accessSync(target, constants.W_OK);
  });
}

function size(typed: string): number {
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("It must be a whole number, at least 1.");
}

function percent(typed: string): number {
  const value = /^\d*\.?\d+%?$/.test(typed) ? Number.parseFloat(typed) : Number.NaN;
  if (!(value <= 100)) throw new InvalidArgumentError("It must be a percentage from 0 to 100, such as 85 or 2.5%.");
  if (value === 0 || value >= 1 || typed.endsWith("%")) return value;
  throw new InvalidArgumentError(`Write ${value}% or ${Number((value * 100).toFixed(6))}%, whichever you mean.`);
}
