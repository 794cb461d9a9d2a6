import { readdir, readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { formatFinding, readSources, type Sources } from "#flow";
import type { Target } from "../ports.ts";
import { DraftRefused } from "../refusal.ts";
import { changedNames, same } from "../state.ts";
import { swapFiles } from "./swap-files.ts";

export const pathOf = (tenant: string, name: string) =>
  posix.join(/^(products|faq)\./.test(name) ? "knowledge" : "flows", tenant, name);

/** A tenant's folders in a project. tenant.yaml is neither read nor written. */
export function diskTarget(root: string, tenant: string): Target {
  async function read(): Promise<Sources> {
    const { sources, findings } = await readSources(root, tenant);
    const error = findings.find(({ severity }) => severity === "error");
    if (error) throw new DraftRefused("bad_input", formatFinding(error));
    return sources;
  }

  /** As the person spelt it, such as Flows.yml. */
  async function realPath(name: string): Promise<string> {
    const { dir, base } = posix.parse(pathOf(tenant, name));
    const entries = await readdir(join(root, dir)).catch(() => []);
    const sourceOf = (entry: string) =>
      (name.includes("/") ? entry : entry.toLowerCase()).replace(/\.ya?ml$/i, ".yaml");
    return join(root, dir, entries.find((entry) => sourceOf(entry) === base) ?? base);
  }

  return {
    read,
    async write(before, after) {
      const contents = new Map<string, Buffer | null>();
      for (const name of changedNames(before, after)) {
        const path = await realPath(name);
        const text = after[name];
        contents.set(path, text === undefined ? null : savedLike(await readFile(path).catch(() => null), name, text));
      }
      if (!same(await read(), before)) return false;
      await swapFiles(contents, async () => {
        if (!same(await read(), after)) throw new Error("The files did not read back as approved.");
      });
      return true;
    },
  };
}

/** With the old file's line ends, and the mark by which Excel knows UTF-8. */
function savedLike(old: Buffer | null, name: string, text: string): Buffer {
  const mark = name.endsWith(".csv") && /\P{ASCII}/u.test(text) ? "\uFEFF" : "";
  return Buffer.from(mark + (old?.includes("\r") ? text.replaceAll("\n", "\r\n") : text));
}
