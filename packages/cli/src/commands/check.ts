import { resolve } from "node:path";
import { Command } from "commander";
import { type Finding, loadTenant } from "#flow";
import { chooseTenants, describeFindings, isError, rootOption } from "../project.ts";

export function checkCommand(): Command {
  return new Command("check")
    .description("find mistakes in flows, products, FAQs and settings")
    .argument("[tenant]", "the tenant to check (default: all)")
    .addOption(rootOption())
    .option("--json", "print { findings } as JSON")
    .action(async (tenant: string | undefined, options: { root: string; json?: boolean }) => {
      const root = resolve(options.root);
      const all: Finding[][] = [];
      for (const name of await chooseTenants(root, tenant)) {
        const { findings, texts } = await loadTenant(root, name);
        all.push(findings);
        if (!options.json) console.log(describeFindings(name, findings, texts));
      }
      const findings = all.flat();
      if (options.json) console.log(JSON.stringify({ findings }, null, 2));
      process.exitCode = findings.some(isError) ? 1 : 0;
    });
}
