import { diff3Merge } from "node-diff3";
import { type Changes, isPicture, namesIn, type Sources, withChanges } from "./sources.ts";

/** Lines that both editors changed, each in their own way. Null is a file that one of them removed. */
export interface Conflict {
  readonly file: string;
  readonly mine: string | null;
  readonly theirs: string | null;
}

export type Side = "mine" | "theirs" | "both";
type Part = string | null | Conflict;

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const isConflict = (part: Part): part is Conflict => part !== null && typeof part === "object";

/** A three-way merge, line by line. `resolve` takes a side for each conflict, in order. */
export function merge(base: Sources, mine: Sources, theirs: Sources) {
  const files = namesIn(base, mine, theirs).map(
    (file) => [file, mergeFile(file, base[file] ?? null, mine[file] ?? null, theirs[file] ?? null)] as const,
  );
  const conflicts = files.flatMap(([, parts]) => parts.filter(isConflict));

  function resolve(sides: readonly Side[]): Sources {
    const chosen = (part: Part) => {
      if (!isConflict(part)) return part;
      const side = sides[conflicts.indexOf(part)] ?? "mine";
      return side === "both" ? (part.theirs ?? "").replace(/(?<=[^\n])$/, "\n") + (part.mine ?? "") : part[side];
    };
    const texts = files.map(([file, parts]) => [file, parts.map(chosen)] as const);
    const changes: Changes = Object.fromEntries(
      texts.map(([file, all]) => [file, all[0] === null ? null : all.join("")]),
    );
    return withChanges({}, changes);
  }
  return { conflicts, resolve };
}

function mergeFile(file: string, base: string | null, mine: string | null, theirs: string | null): Part[] {
  if (mine === base || mine === theirs) return [theirs];
  if (theirs === base) return [mine];
  if (mine === null || theirs === null || isPicture(file)) return [{ file, mine, theirs }];
  return diff3Merge(linesOf(mine), linesOf(base ?? ""), linesOf(theirs)).map(({ ok, conflict }) =>
    conflict ? { file, mine: conflict.a.join(""), theirs: conflict.b.join("") } : ok.join(""),
  );
}
