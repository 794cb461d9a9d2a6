import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Finding, topOf } from "../findings/finding.ts";
import { Report } from "../findings/report.ts";
import { words } from "../findings/words.ts";
import { byteLimitOf, CATALOGUE_FILES, type Sources } from "../sources.ts";
import { decode } from "./decode.ts";
import { entriesIn, foldersOf } from "./folders.ts";

const TENANT_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/i;

/** The files that make a tenant's version. tenant.yaml is not one: it is never published or edited in a browser. */
export async function readSources(root: string, tenant: string): Promise<{ sources: Sources; findings: Finding[] }> {
  const report = new Report();
  return { sources: sourcesOf(await readFiles(root, tenant, report)), findings: report.findings };
}

/** By source name, each with the path that it really has, such as `flows.yml`. */
export type Files = Map<string, { readonly path: string; readonly text: string }>;

export function sourcesOf(files: Files): Sources {
  return Object.fromEntries(
    [...files].filter(([name]) => name !== "tenant.yaml").map(([name, { text }]) => [name, text]),
  );
}

export async function readFiles(root: string, tenant: string, report: Report): Promise<Files> {
  const files: Files = new Map();
  if (!TENANT_NAME.test(tenant)) {
    report.add("schema/tenant-name", topOf(`flows/${tenant}`), { tenant });
    return files;
  }

  for (const folder of foldersOf(tenant)) {
    const { expected } = folder;
    const entries = (await entriesIn(root, folder).catch((error) => unreadable(folder.path, error, report))) ?? [];
    const missing = expected?.filter((name) => !entries.some((other) => sameKind(name, other.name, expected)));
    for (const { name, path } of entries) {
      const twin = files.get(name);
      if (twin) report.add("schema/twin-file", topOf(path), { file: twin.path });
      else if (expected ? expected.includes(name) : name.endsWith(".yaml")) {
        const text = await readText(root, path, name, report).catch((error) => unreadable(path, error, report));
        if (text !== undefined) files.set(name, { path, text });
      } else if (missing) {
        const hint = report.suggest(name.replace(/\.txt$/, ""), missing);
        if (hint) report.add("ignored-file/name", topOf(path), {}, hint);
        else if (missing.includes("catalogue.csv") && /export|feed/.test(name))
          report.add("ignored-file/name", topOf(path), {}, words("part/did-you-mean", { name: "catalogue.csv" }));
      }
    }
  }
  return files;
}

/** Whether `other` is read in place of `name`, as products.csv is for products.yaml. */
const sameKind = (name: string, other: string, expected: readonly string[]) =>
  expected.includes(other) && other.split(".")[0] === name.split(".")[0];

async function readText(root: string, path: string, name: string, report: Report): Promise<string | undefined> {
  const stats = await stat(join(root, path));
  if (!stats.isFile()) return report.add("syntax/not-a-file", topOf(path));
  if (stats.size > byteLimitOf(name))
    return report.add(CATALOGUE_FILES.includes(name) ? "syntax/catalogue-too-large" : "syntax/too-large", topOf(path));
  return decode(path, await readFile(join(root, path)), report);
}

function unreadable(path: string, error: NodeJS.ErrnoException, report: Report): undefined {
  const cause = error.code === "EACCES" ? words("part/no-permission") : (error.code ?? error.message);
  return report.add("syntax/unreadable", topOf(path), { cause });
}
