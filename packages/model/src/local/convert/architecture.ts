import type { Metadata } from "./gguf.ts";

/** How one family of models is written as GGUF. */
export interface Architecture {
  readonly metadata: Metadata;
  readonly vocabularySize: number;
  /** Where a stored tensor goes; undefined for one that llama.cpp does not use. */
  place(name: string): Placement | undefined;
}

export interface Placement {
  readonly name: string;
  /** Rows are reordered within each of this many attention heads. */
  readonly rotaryHeads?: number;
}

/** Renames `<layers>.<n>.<part>.<weight|bias>` and `<part>.<weight|bias>` by a table of parts. */
export function rename(name: string, layers: string, parts: Readonly<Record<string, string>>): string | undefined {
  const pieces = (name.startsWith(layers) ? name.slice(layers.length) : name).split(".");
  const block = name.startsWith(layers) ? `blk.${pieces.shift()}.` : "";
  const kind = pieces.pop();
  const part = parts[pieces.join(".")];
  return part && `${block}${part}.${kind}`;
}
