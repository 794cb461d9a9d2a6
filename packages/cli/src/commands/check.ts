import { resolve } from "node:path";
import { Command } from "commander";
import { type Finding, formatFinding, listTenants, loadTenant } from "#flow";
import { CannotRun } from "../cannot-run.ts";

/** More than anyone reads in a terminal. `--json` has them all. */
const MOST_SHOWN = 100;

export function checkCommand(): Command {
  return new Command("check")
    .description("find mistakes in flows, products, FAQs and settings")
    .argument("[tenant]", "the tenant to check (default: all)")
    .option("--root <dir>", "the folder that holds flows/ and knowledge/", ".")
    .option("--json", "print { findings } as JSON")
    .action(async (tenant: string | undefined, options: { root: string; json?: boolean }) => {
      const root = resolve(options.root);
      const all: Finding[][] = [];
      for (const name of await chooseTenants(root, tenant)) {
        const { findings, texts } = await loadTenant(root, name);
        all.push(findings);
        if (!options.json) console.log(describe(name, findings, texts));
      }
      const findings = all.flat();
      if (options.json) console.log(JSON.stringify({ findings }, null, 2));
      process.exitCode = findings.some(isError) ? 1 : 0;
    });
}

async function chooseTenants(root: string, wanted: string | undefined): Promise<string[]> {
  const tenants = await listTenants(root).catch((error: Error) => {
    throw new CannotRun(`The flows folder cannot be read: ${error.message}`);
  });
  if (tenants.length === 0) {
    throw new CannotRun(`There is no flows/<tenant>/ folder in ${root}. Pass --root, or start with "senda init".`);
  }
  if (wanted === undefined) return tenants;
  if (tenants.includes(wanted)) return [wanted];
  throw new CannotRun(`No tenant is called "${wanted}". The tenants are: ${tenants.join(", ")}.`);
}

const isError = ({ severity }: Finding) => severity === "error";
const count = (n: number, noun: string) => `${n === 0 ? "no" : n} ${noun}${n === 1 ? "" : "s"}`;

function describe(tenant: string, findings: readonly Finding[], texts: Readonly<Record<string, string>>): string {
  const errors = findings.filter(isError);
  const warnings = findings.filter((finding) => !isError(finding));
  const shown = [...errors, ...warnings]
    .slice(0, MOST_SHOWN)
    .map((finding) => formatFinding(finding, texts[finding.file]));
  const rest = findings.length > MOST_SHOWN ? ` (the first ${MOST_SHOWN} are shown; --json lists all)` : "";
  return [...shown, `${tenant}: ${count(errors.length, "error")}, ${count(warnings.length, "warning")}${rest}`].join(
    "\n\n",
  );
}
