import { Command } from "commander";
import { pull, pullSettings } from "#release";
import { CannotRun } from "../cannot-run.ts";
import { rootOption } from "../options.ts";
import { readSettings } from "../settings/settings.ts";
import { type Stores, withStores } from "../stores.ts";

export const command = new Command("pull")
  .description("write the live version's files and the settings to disk")
  .argument("<tenant>", "the tenant to pull")
  .addOption(rootOption())
  .option("--force", "overwrite local edits that were never published")
  .option("--json", "print { version, written, removed } as JSON")
  .action(async (tenant: string, { root, force, json }: { root: string; force?: boolean; json?: boolean }) => {
    const settings = readSettings(root);
    const result = await withStores(settings, (stores) =>
      pullAll(stores, settings.root, tenant, force).catch((error: NodeJS.ErrnoException) => {
        throw error.code ? new CannotRun(`The files cannot be written: ${error.message}`) : error;
      }),
    );
    console.log(json ? JSON.stringify(result, null, 2) : describe(tenant, result));
    process.exitCode = result.status === "refused" ? 1 : 0;
  });

async function pullAll(stores: Stores, root: string, tenant: string, force?: boolean) {
  const flow = await pull(stores, root, tenant, { force });
  if (flow.status === "refused" && flow.refusal.code !== "never_published") return flow;
  const written = await pullSettings(stores, root, tenant, force);
  if (flow.status === "pulled") return { ...flow, written: [...flow.written, ...written] };
  if (written.length === 0) throw new CannotRun(flow.refusal.detail);
  return { status: "pulled" as const, version: null, written, removed: [] };
}

function describe(tenant: string, result: Awaited<ReturnType<typeof pullAll>>): string {
  if (result.status === "refused") return `Nothing was pulled. ${result.refusal.detail}`;
  return [
    ...result.written.map((path) => `wrote    ${path}`),
    ...result.removed.map((path) => `removed  ${path}`),
    result.version
      ? `The files of "${tenant}" are those of version ${result.version}.`
      : `"${tenant}" has no flow yet.`,
  ].join("\n");
}
