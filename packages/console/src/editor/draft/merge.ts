import { languagesOf, readYaml } from "#edit";
import type { Merged, Side } from "#protocol";
import { api } from "../../kit/index.ts";
import { changesFrom, FLOW, type Sources, withChanges } from "./sources.ts";

export interface Three {
  readonly base: Sources;
  readonly mine: Sources;
  readonly theirs: Sources;
}

/** Theirs, with what mine has changed since the base. The server is asked only about files that both changed. */
export async function merge(path: string, { base, mine, theirs }: Three, sides?: readonly Side[]): Promise<Merged> {
  const own = changesFrom(base, mine);
  const both = Object.keys(own).filter((file) => theirs[file] !== base[file] && theirs[file] !== mine[file]);
  if (both.length === 0) return { conflicts: [], sources: withChanges(theirs, own) };
  const part = (sources: Sources) => Object.fromEntries(both.map((file) => [file, sources[file]]));
  const languages = languagesOf(new Map([[FLOW, readYaml(mine[FLOW] ?? "")?.data ?? null]]));
  const body = { base: part(base), mine: part(mine), theirs: part(theirs), languages, sides };
  const { conflicts, sources } = await api<Merged>("POST", `${path}/draft/merge`, body);
  const joined = Object.fromEntries(both.map((file) => [file, sources[file] ?? null]));
  return { conflicts, sources: withChanges(theirs, { ...own, ...joined }) };
}
