import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface HubSource {
  readonly kind: "hub";
  readonly repository: string;
  /** A GGUF file in it. Without one, its safetensors weights are converted. */
  readonly file?: string;
  readonly revision?: string;
}

export type Source =
  HubSource | { readonly kind: "file"; readonly path: string } | { readonly kind: "folder"; readonly path: string };

const HUB_ID = /^(\w[\w.-]*\/\w[\w.-]*)(?:\/((?:\w[\w.-]*\/)*\w[\w.-]*\.gguf))?$/i;
const isGguf = (name: string) => name.toLowerCase().endsWith(".gguf");

/** What `SENDA_MODEL=local:<text>` names. A path that exists wins over a hub id of the same spelling. */
export async function sourceOf(text: string): Promise<Source> {
  const path = resolve(text.replace(/^~(?=[\\/])/, homedir()));
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) {
    const names = await readdir(path);
    if (names.some((name) => name.endsWith(".safetensors"))) return { kind: "folder", path };
    const [only, ...others] = names.filter(isGguf);
    if (!only) throw new Error(`${path} holds no .gguf or .safetensors file.`);
    if (others.length > 0) throw new Error(`${path} holds several .gguf files. Name one of them.`);
    return { kind: "file", path: join(path, only) };
  }
  if (found) return { kind: "file", path };
  const [, repository, file] = HUB_ID.exec(text) ?? [];
  if (repository && !isGguf(repository)) return { kind: "hub", repository, file };
  throw new Error(
    `There is no file or folder ${path}, and it is no hub id such as owner/model or owner/model/file.gguf.`,
  );
}
