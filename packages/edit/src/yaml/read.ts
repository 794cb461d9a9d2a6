import { LRUCache } from "lru-cache";
import { type Data, dictOf, listOf, type Path } from "../data.ts";
import { type Entry, type Tree, treeOf } from "./tree.ts";

export type Anchors = Map<string, Data>;

export interface Read {
  readonly tree: Tree;
  readonly data: Data;
  readonly anchors: Anchors;
}

const files = new LRUCache<string, { read?: Read }>({
  max: 200,
  maxSize: 20e6,
  sizeCalculation: (_, text) => text.length + 1,
});

/** Undefined when it is not YAML. What an edit did not touch is the same object as before it. */
export function readYaml(text: string): Read | undefined {
  const known = files.get(text);
  if (known) return known.read;
  const [tree, anchors] = [treeOf(text), new Map()];
  const data = tree && dataIn(tree, anchors);
  const read = tree && data !== undefined ? { tree, data, anchors } : undefined;
  files.set(text, { read });
  return read;
}

/** A piece of YAML that may use the anchors of `file`. */
export function readWithin(file: string, piece: string): Data | undefined {
  const tree = treeOf(piece);
  return tree && dataIn(tree, new Map(readYaml(file)?.anchors));
}

const plain = new WeakMap<Tree, Data>();

/** With aliases and merges written out. Undefined when an alias has no anchor before it. */
export function dataIn(tree: Tree, anchors: Anchors): Data | undefined {
  if (tree.kind === "alias") return anchors.get(tree.text ?? "");
  const data = tree.kind === "scalar" ? (tree.text ?? null) : (plain.get(tree) ?? collect(tree, anchors));
  if (data === undefined) return undefined;
  if (!tree.marked && tree.kind !== "scalar") plain.set(tree, data);
  if (tree.anchor) anchors.set(tree.anchor, data);
  return data;
}

function collect({ kind, entries }: Tree, anchors: Anchors): Data | undefined {
  const values = entries.map(({ value }) => dataIn(value, anchors));
  if (!values.every((value) => value !== undefined)) return undefined;
  if (kind === "list") return values;
  const dict = new Map(entries.map(({ key }, at) => [key, values[at] ?? null]));
  const merged = listOf(dict.get("<<")).flatMap((each) => [...dictOf(each)]);
  if (merged.length > 0) dict.delete("<<");
  for (const [key, value] of merged) if (!dict.has(key)) dict.set(key, value);
  return dict;
}

/** The keys that lead to a place in a file. Lines and columns count from 1. */
export function pathAt(text: string, { line, column }: { line: number; column: number }): Path {
  let offset = 0;
  for (let at = 1; at < line; at++) offset = text.indexOf("\n", offset) + 1;
  offset += column - 1;
  const path: (string | number)[] = [];
  for (let tree = readYaml(text)?.tree; tree; ) {
    const at = tree.entries.findIndex(({ from, to, shift }) => from + shift <= offset && offset <= to + shift);
    const entry: Entry | undefined = tree.entries[at];
    if (entry) path.push(tree.kind === "map" ? entry.key : at);
    offset -= entry?.shift ?? 0;
    tree = entry?.value;
  }
  return path;
}

/** The line of as much of a path as is written. */
export function lineOf(text: string, path: Path): number {
  let [tree, base, offset] = [readYaml(text)?.tree, 0, 0];
  for (const key of path) {
    const entry = typeof key === "number" ? tree?.entries[key] : tree?.entries.find((each) => each.key === key);
    if (!entry) break;
    base += entry.shift;
    [tree, offset] = [entry.value, base + entry.from];
  }
  return text.slice(0, offset).split("\n").length;
}
