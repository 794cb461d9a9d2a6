import { readdir, stat } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { sourceNameOf } from "#edit";
import { CASES_FILE, CATALOGUE_FILES, EXAMPLES_FILE, isSourceName, MAPPING_FILE, sourcePath } from "../sources.ts";
import { withPackedFiles, withTableWorkbooks } from "./packed-files.ts";

/** One of a tenant's folders, from the project's root. `expected` is absent where any YAML file is read. */
interface Folder {
  readonly path: string;
  readonly expected?: readonly string[];
}

/** A file's path as it is spelt, such as Flows.yml, with the name of the source that it stands for. */
export interface Entry {
  readonly name: string;
  readonly path: string;
  /** For a workbook or a gzipped file that is not read, the file that is read in its place. */
  readonly givesWayTo?: string;
}

export const foldersOf = (tenant: string): Folder[] => [
  { path: `flows/${tenant}`, expected: ["flows.yaml", "tenant.yaml", EXAMPLES_FILE, CASES_FILE] },
  { path: `flows/${tenant}/tests` },
  {
    path: `knowledge/${tenant}`,
    expected: ["products.yaml", "products.csv", "faq.yaml", "faq.csv", ...CATALOGUE_FILES, MAPPING_FILE],
  },
];

export async function entriesIn(root: string, { path, expected }: Folder): Promise<Entry[]> {
  const entries = (await namesIn(join(root, path))).map((entry) => ({
    name: expected ? sourceNameOf(entry) : `tests/${entry}`.replace(/\.ya?ml$/i, ".yaml"),
    path: `${path}/${entry}`,
  }));
  return path.startsWith("knowledge/") ? withPackedFiles(entries) : withTableWorkbooks(entries);
}

export async function picturesIn(root: string, tenant: string): Promise<Entry[]> {
  const found = await readdir(join(root, sourcePath("images", tenant)), { recursive: true }).catch(() => []);
  const paths = found.sort().map((entry) => `images/${entry.replaceAll(sep, "/")}`);
  return paths.map((path) => ({ name: path.normalize("NFC"), path: sourcePath(path, tenant) }));
}

async function entriesOf(root: string, tenant: string) {
  const folders = foldersOf(tenant).map((folder) => entriesIn(root, folder).catch(() => []));
  return (await Promise.all([...folders, picturesIn(root, tenant)])).flat();
}

/** By source name, the files that stand for it. Of two, such as flows.yaml and flows.yml, only the first is read. */
export async function realPaths(root: string, tenant: string): Promise<Map<string, string[]>> {
  const paths = new Map<string, string[]>();
  for (const { name, path } of await entriesOf(root, tenant)) {
    if (isSourceName(name) && dirname(path.normalize("NFC")) === dirname(sourcePath(name, tenant)))
      paths.set(name, [...(paths.get(name) ?? []), path]);
  }
  return paths;
}

/** A text that differs whenever one of the tenant's files does, but not for an editor's swap and backup files. */
export async function fingerprintFiles(root: string, tenant: string): Promise<string> {
  const files = (await entriesOf(root, tenant)).filter(({ name }) =>
    /\.(yaml|csv|jsonl|txt|tsv|xml|png|jpe?g|webp|gif)$/i.test(name),
  );
  const stats = await Promise.all(files.map(({ path }) => stat(join(root, path)).catch(() => undefined)));
  return JSON.stringify(stats.map((each, at) => [files[at], each?.ino, each?.size, each?.mtimeMs, each?.ctimeMs]));
}

export async function listTenants(root: string): Promise<string[]> {
  const names = await namesIn(join(root, "flows"));
  const stats = await Promise.all(names.map((name) => stat(join(root, "flows", name)).catch(() => undefined)));
  return names.filter((_, index) => stats[index]?.isDirectory());
}

/** Without hidden files and the lock files of editors. A missing folder is an empty one. */
async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).filter((name) => !/^[.~#]/.test(name)).sort();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}
