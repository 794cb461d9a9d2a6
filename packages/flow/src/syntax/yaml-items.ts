import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import type { Place } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { quote, type Report } from "../report.ts";
import type { Item } from "./item.ts";
import type { Locate } from "./locator.ts";

export const USE_QUOTES = 'Put the whole text in "quotes".';
export const SPLIT_BY_COMMA = `A comma ends a text inside { }. ${USE_QUOTES}`;
export const TOO_DEEP = `This is nested deeper than the limit of ${LIMITS.depth} levels.`;
export const CURLY_QUOTES: [string, string] = ["Curly quotes do not hold a text together.", 'Use straight ones: ".'];

/** Writes out aliases and merges, within the limits, and refuses keys that cannot be names. */
export function yamlItems(root: ParsedNode | null, locate: Locate, report: Report): Item | undefined {
  const anchors = new Map<string, ParsedNode>();
  const targets = new Map<Alias, ParsedNode | undefined>();
  const copied = { values: 0, characters: 0 };
  let outerAlias: Place | undefined;
  let refused = false;

  function refuse(at: Place, message: string, hint?: string): Item {
    if (!refused) report.add("syntax", at, message, hint);
    refused = true;
    return { at };
  }

  function read(node: ParsedNode | null, parent: Place, depth: number): Item {
    if (!node || refused) return { at: parent, text: "", bare: true };
    const at = locate(node.range[0], node.range[1]);
    if (isAlias(node)) return readAlias(node, at, depth);
    if (outerAlias) {
      copied.values += 1;
      copied.characters += isScalar(node) ? node.source.length : 0;
      if (copied.values > LIMITS.aliasValues || copied.characters > LIMITS.aliasCharacters) {
        return refuse(outerAlias, "The aliases (*name) of this file repeat more than the limit allows.");
      }
    } else if (node.anchor) anchors.set(node.anchor, node);
    if (node.tag && node.tag !== "tag:yaml.org,2002:str")
      return refuse(at, 'A text cannot start with "!".', USE_QUOTES);
    if (isScalar(node)) return readScalar(node, at);
    if (depth > LIMITS.depth) return refuse(outerAlias ?? at, TOO_DEEP, outerAlias && "An alias may contain itself.");
    if (isMap(node)) return { at, map: readMap(node, at, depth) };
    return { at, list: isSeq(node) ? node.items.map((item) => read(item, at, depth + 1)) : [] };
  }

  function readAlias(alias: Alias, at: Place, depth: number): Item {
    if (!targets.has(alias)) targets.set(alias, anchors.get(alias.source));
    const target = targets.get(alias);
    if (!target)
      return refuse(at, `A "*" starts an alias, and nothing is marked ${quote(`&${alias.source}`)}.`, USE_QUOTES);
    const before = outerAlias;
    outerAlias ??= at;
    const item = read(target, at, depth);
    outerAlias = before;
    return item;
  }

  function readScalar(node: Scalar, at: Place): Item {
    const text = node.source ?? "";
    if (node.type !== "PLAIN") return { at, text };
    // A word processor curled the quotes that were meant for YAML.
    const curled = /^[“”„]([^“”]*)[“”]$/.exec(text) ?? /^‘([^‘]*)’$/.exec(text);
    if (curled) return { at, text: curled[1] ?? "" };
    if (/^(“[^”]*|‘[^’]*)$/.test(text)) return refuse(at, ...CURLY_QUOTES);
    return { at, text, bare: true };
  }

  function readMap(node: YAMLMap.Parsed, at: Place, depth: number): Map<string, Item> {
    const map = new Map<string, Item>();
    const merged: Item[] = [];
    for (const pair of node.items) {
      const { text: key, at: keyAt, bare } = read(pair.key, at, depth + 1);
      const value = read(pair.value, keyAt, depth + 1);
      const first = map.get(key ?? "")?.keyAt;
      if (key === undefined) refuse(keyAt, "A text that starts with { or [ is read as a map or a list.", USE_QUOTES);
      else if (key === "<<" && bare && (value.list ?? [value]).every((item) => item.map)) merged.push(value);
      else if (key === "__proto__") report.add("schema", keyAt, '"__proto__" cannot be a name.');
      else if (key.trim() === "") report.add("syntax", keyAt, "A name is missing before this colon.");
      else if (first)
        report.add("syntax", keyAt, `${quote(key)} is written twice.`, `It is also on line ${first.line}.`);
      else map.set(key, { ...value, keyAt, keyOnly: pair.value === null });
    }
    for (const source of merged.flatMap((item) => item.list ?? [item])) {
      for (const [key, value] of source.map ?? []) if (!map.has(key)) map.set(key, value);
    }
    return map;
  }

  const item = read(root, locate(0), 1);
  return refused ? undefined : item;
}
