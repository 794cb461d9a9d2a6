import { Option } from "commander";
import type { Language } from "#findings";
import { type Finding, formatFinding, listTenants } from "#flow";
import { CannotRun } from "./cannot-run.ts";

/** More than anyone reads in a terminal. `--json` has them all. */
const MOST_SHOWN = 100;

export const rootOption = () => new Option("--root <dir>", "the folder that holds flows/ and knowledge/").default(".");

/** The tenant that was named, or all of them. */
export async function chooseTenants(root: string, wanted?: string): Promise<string[]> {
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

export const isError = ({ severity }: Finding) => severity === "error";
export const count = (n: number, noun: string) => `${n === 0 ? "no" : n} ${noun}${n === 1 ? "" : "s"}`;

export function describeFindings(
  tenant: string,
  findings: readonly Finding[],
  texts: Readonly<Record<string, string>>,
  language: Language = "en",
): string {
  const errors = findings.filter(isError);
  const warnings = findings.filter((finding) => !isError(finding));
  const shown = [...errors, ...warnings]
    .slice(0, MOST_SHOWN)
    .map((finding) => formatFinding(finding, texts[finding.file], language));
  const { tally, rest } = TALLIES[language];
  return [
    ...shown,
    `${tenant}: ${tally(errors.length, warnings.length)}${findings.length > MOST_SHOWN ? rest : ""}`,
  ].join("\n\n");
}

const TALLIES: Record<Language, { tally(errors: number, warnings: number): string; rest: string }> = {
  en: {
    tally: (errors, warnings) => `${count(errors, "error")}, ${count(warnings, "warning")}`,
    rest: ` (the first ${MOST_SHOWN} are shown; --json lists all)`,
  },
  es: {
    tally: (errors, warnings) =>
      `${errors} ${errors === 1 ? "error" : "errores"}, ${warnings} ${warnings === 1 ? "aviso" : "avisos"}`,
    rest: ` (se muestran los primeros ${MOST_SHOWN}; --json los da todos)`,
  },
};
