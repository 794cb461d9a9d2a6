import { readFile, stat } from "node:fs/promises";
import { join, parse } from "node:path";
import { type Words, words } from "#findings";
import { topOf } from "../findings/finding.ts";
import { Reporter } from "../findings/report.ts";
import { LIMITS, MB } from "../limits.ts";
import { byteLimitOf, CATALOGUE_FILES, isIncludable, isKnowledge, isSignTable, type Sources } from "../sources.ts";
import { decodeFile } from "./decode.ts";
import { decodeTable } from "./decode-table.ts";
import { type Entry, entriesIn, foldersOf } from "./folders.ts";
import { readAttached, type Skipped } from "./read-attached.ts";

export const isTenantName = (name: string) => /^[a-z0-9][a-z0-9_-]{0,63}$/i.test(name);

/** The files that make a tenant's version. tenant.yaml is not one: it is never published or edited in a browser. */
export async function readSources(root: string, tenant: string) {
  const report = new Reporter();
  return { sources: sourcesOf((await readFiles(root, tenant, report)).files), findings: report.findings };
}

/** By source name, each with the path that it really has, such as `flows.yml`. */
export type Files = Map<string, { readonly path: string; readonly text: string }>;

export function sourcesOf(files: Files): Sources {
  return Object.fromEntries(
    [...files].filter(([name]) => name !== "tenant.yaml").map(([name, { text }]) => [name, text]),
  );
}

export async function readFiles(
  root: string,
  tenant: string,
  report: Reporter,
): Promise<{ files: Files; skipped: Skipped }> {
  const files: Files = new Map();
  if (!isTenantName(tenant)) {
    report.add("schema/tenant-name", topOf(`flows/${tenant}`), { tenant });
    return { files, skipped: new Map() };
  }

  const readText = textReader(root, report);
  const read = ({ name, path }: Entry) => readText(path, name).catch((error) => unreadable(path, error, report));
  const beside = new Map<string, Entry & { hint: Words | undefined }>();
  for (const folder of foldersOf(tenant)) {
    const { expected } = folder;
    const entries = (await entriesIn(root, folder).catch((error) => unreadable(folder.path, error, report))) ?? [];
    const missing = expected?.filter((name) => !entries.some((other) => sameKind(name, other.name, expected)));
    for (const { name, path, givesWayTo } of entries) {
      const twin = files.get(name) ?? (path.startsWith("flows/") ? beside.get(name) : undefined);
      if (givesWayTo) report.add("ignored-file/other-read", topOf(path), { file: givesWayTo });
      else if (twin) report.add("schema/twin-file", topOf(path), { file: twin.path });
      else if (expected ? expected.includes(name) : name.endsWith(".yaml")) {
        const text = await read({ name, path });
        if (text !== undefined) files.set(name, { path, text });
      } else if (missing) {
        const hint = report.suggest(name.replace(/\.txt$/, ""), missing);
        if (path.startsWith("flows/") && (isIncludable(name) || isSignTable(name)))
          beside.set(name, { name, path, hint });
        else if (hint) report.add("ignored-file/name", topOf(path), {}, hint);
        else if (missing.includes("catalogue.csv") && /export|feed/.test(name))
          report.add("ignored-file/name", topOf(path), {}, words("part/did-you-mean", { name: "catalogue.csv" }));
      }
    }
  }

  const attached = await readAttached(root, tenant, files.get("flows.yaml")?.text ?? "", [...beside.values()], read);
  for (const { name, path, text } of attached.files) files.set(name, { path, text });
  for (const { name, path } of attached.unnamed) {
    const hint = beside.get(name)?.hint;
    if (hint) report.add("ignored-file/name", topOf(path), {}, hint);
    else if (isIncludable(name)) report.add("ignored-file/not-included", topOf(path), { name });
  }
  return { files, skipped: attached.skipped };
}

/** Whether `other` is read in place of `name`, as products.csv is for products.yaml. */
const sameKind = (name: string, other: string, expected: readonly string[]) =>
  expected.includes(other) && parse(other).name === parse(name).name;

/** Once the files together pass a limit, the reader reports that once and reads no more. */
function textReader(root: string, report: Reporter) {
  let [files, bytes] = [0, 0];
  return async (path: string, name: string): Promise<string | undefined> => {
    if (files > LIMITS.files || bytes > LIMITS.allFileBytes) return undefined;
    const [stats, top] = [await stat(join(root, path)), topOf(path)];
    if (!stats.isFile()) return report.add("syntax/not-a-file", top);
    if (stats.size > byteLimitOf(name))
      return report.add(CATALOGUE_FILES.includes(name) ? "syntax/catalogue-too-large" : "syntax/too-large", top);
    [files, bytes] = [files + 1, bytes + stats.size];
    if (files > LIMITS.files) return report.add("syntax/too-many-files", top, { limit: LIMITS.files });
    if (bytes > LIMITS.allFileBytes)
      return report.add("syntax/too-large-together", top, { limit: LIMITS.allFileBytes / MB });
    const saved = await readFile(join(root, path));
    const isTable = isSignTable(name) || (isKnowledge(name) && !name.endsWith(".yaml"));
    return isTable ? decodeTable(path, saved, byteLimitOf(name), report) : decodeFile(path, saved, report);
  };
}

function unreadable(path: string, error: NodeJS.ErrnoException, report: Reporter): undefined {
  const cause = error.code === "EACCES" ? words("part/no-permission") : (error.code ?? error.message);
  return report.add("syntax/unreadable", topOf(path), { cause });
}

/** A tenant's tenant.yaml alone. `text` is undefined if there is none, or if it cannot be read. */
export async function readSettingsFile(root: string, tenant: string) {
  const [folder] = foldersOf(tenant);
  const entry = folder && (await entriesIn(root, folder)).find(({ name }) => name === "tenant.yaml");
  const text = entry && (await textReader(root, new Reporter())(entry.path, entry.name).catch(() => undefined));
  return { exists: entry !== undefined, text };
}
