import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { compile, pathOf, readSources, type Sources } from "#flow";
import type { ReleasePorts } from "./ports.ts";
import { replaceFiles } from "./replace-files.ts";
import { isSourceName } from "./source-names.ts";

type Code = "never_published" | "damaged_version" | "local_edits";

export type Pulled =
  | { readonly status: "pulled"; readonly version: string; readonly written: string[]; readonly removed: string[] }
  | { readonly status: "refused"; readonly refusal: { readonly code: Code; readonly detail: string } };

const refuse = (code: Code, detail: string): Pulled => ({ status: "refused", refusal: { code, detail } });

/** Makes the tenant's files under `root` those of the live version. tenant.yaml and other files are left alone. */
export async function pull(
  { versions, catalog }: Omit<ReleasePorts, "sessions">,
  root: string,
  tenant: string,
  { force }: { force?: boolean | undefined } = {},
): Promise<Pulled> {
  const pointer = await versions.pointer(tenant);
  if (!pointer) return refuse("never_published", `"${tenant}" has never been published.`);
  const { version, disk_version, history } = pointer;
  const fault = await catalog.faultOf(tenant, version);
  const live = fault ? undefined : (await versions.load(tenant, version))?.sources;
  if (!live || !Object.keys(live).every(isSourceName)) {
    return refuse("damaged_version", `Version ${version} ${fault ?? "holds a file that no project can"}.`);
  }

  const { sources: local } = await readSources(root, tenant);
  const paths = await realPaths(root, tenant);
  // Of two files by one name, such as flows.yaml and flows.yml, only the first was read.
  const holds = (sources: Sources, name: string) =>
    paths.get(name)?.length === 1 && sameText(local[name], sources[name]);
  const id = compile(local, tenant).version?.id;
  const wasPublished = history.some((publication) => publication.version === id);
  if (!force) {
    // File by file, so that a pull that was cut short can be run again.
    const base = wasPublished ? local : disk_version && (await versions.load(tenant, disk_version))?.sources;
    const edited = [...paths].flatMap(([name, files]) => (holds(live, name) || holds(base || {}, name) ? [] : files));
    if (edited.length > 0) {
      const advice = "Commit or copy them, then pull with --force.";
      return refuse("local_edits", `These files hold edits that were never published: ${edited.join(", ")}. ${advice}`);
    }
  }

  const texts = new Map(
    Object.entries(live)
      .filter(([name]) => !holds(live, name))
      .map(([name, text]) => [paths.get(name)?.[0] ?? pathOf(name, tenant), marked(name, text)]),
  );
  const removed = [...paths].flatMap(([name, files]) => (Object.hasOwn(live, name) ? files.slice(1) : files));
  await replaceFiles(
    new Map([...texts].map(([path, text]) => [join(root, path), text])),
    removed.map((path) => join(root, path)),
  );
  await catalog.markPulled(tenant, version);
  return { status: "pulled", version, written: [...texts.keys()], removed };
}

/** By source name, the files that stand for it, however their names are spelt. */
async function realPaths(root: string, tenant: string): Promise<Map<string, string[]>> {
  const paths = new Map<string, string[]>();
  const folders = { [`flows/${tenant}`]: "", [`flows/${tenant}/tests`]: "tests/", [`knowledge/${tenant}`]: "" };
  for (const [folder, prefix] of Object.entries(folders)) {
    for (const entry of (await readdir(join(root, folder)).catch(() => [])).sort()) {
      const name = (prefix ? prefix + entry : entry.toLowerCase()).replace(/\.ya?ml$/i, ".yaml");
      if (!isSourceName(name) || !pathOf(name, tenant).startsWith(`${folder}/`)) continue;
      paths.set(name, [...(paths.get(name) ?? []), `${folder}/${entry}`]);
    }
  }
  return paths;
}

const bare = (text: string) => text.replace(/^\uFEFF+|\r(?=\n)/g, "").replaceAll("\r", "\n");

const sameText = (a: string | undefined, b: string | undefined) =>
  a !== undefined && b !== undefined && bare(a) === bare(b);

/** Excel takes a CSV file for UTF-8 only when it starts with the mark. */
const marked = (name: string, text: string) =>
  name.endsWith(".csv") && !text.startsWith("\uFEFF") && /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
