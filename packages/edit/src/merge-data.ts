import { type Data, type Dict, dictOf, isDict, isList, type Path, same, textOf } from "./data.ts";
import { inline } from "./yaml/emit.ts";

type Held = Data | undefined;

/** What both changed, each in their own way. In a list, its path has an item's id or name where there is one. */
export interface Clash {
  readonly path: Path;
  readonly mine: Held;
  readonly theirs: Held;
}

interface Options {
  /** That of a plain text, so that it can be merged with its translation. */
  readonly language: string;
  readonly settle: (clash: Clash) => Held;
}

/** A three-way merge, key by key. Undefined is absent. */
export function mergeData(base: Held, mine: Held, theirs: Held, options: Options, path: Path = []): Held {
  if (same(mine, base) || same(mine, theirs)) return theirs;
  if (same(theirs, base)) return mine;
  const all = [base, mine, theirs];
  const isText = all.some((data) => dictOf(data).has(options.language));
  const [old, own, other] = all.map((data) =>
    isText && typeof data === "string" ? new Map([[options.language, data]]) : data,
  );
  if (isDict(own) && isDict(other)) return mergeDicts(dictOf(old), own, other, options, path);
  const keyed = isList(mine) && isList(theirs) ? byKey([isList(base) ? base : [], mine, theirs]) : undefined;
  return keyed ? [...mergeDicts(...keyed, options, path).values()] : options.settle({ path, mine, theirs });
}

function mergeDicts(base: Dict, mine: Dict, theirs: Dict, options: Options, path: Path): Dict {
  const orderOf = (dict: Dict) =>
    [...dict.keys()].filter((key) => [base, mine, theirs].every((each) => each.has(key))).join("\n");
  const [first, second] = orderOf(mine) === orderOf(base) ? [theirs, mine] : [mine, theirs];
  // What only the second has goes after the key that it follows there.
  const after = new Map<string | undefined, string[]>();
  let known: string | undefined;
  for (const key of second.keys()) {
    if (first.has(key)) known = key;
    else after.set(known, [...(after.get(known) ?? []), key]);
  }
  const keys = [
    ...(after.get(undefined) ?? []),
    ...[...first.keys()].flatMap((key) => [key, ...(after.get(key) ?? [])]),
  ];
  const merged = keys.map(
    (key) => [key, mergeData(base.get(key), mine.get(key), theirs.get(key), options, [...path, key])] as const,
  );
  return new Map(merged.filter((entry): entry is [string, Data] => entry[1] !== undefined));
}

type Three<T> = [T, T, T];

/** Three lists as maps, by the first thing that tells each list's items apart. */
function byKey(lists: Three<readonly Data[]>): Three<Dict> | undefined {
  const [base] = lists;
  const isInPlace = lists.every(
    (list) =>
      list.length === base.length &&
      list.every((item, at) => same(item, base[at]) || !base.some((old) => same(old, item))),
  );
  const part = (item: Data, ...keys: string[]) =>
    keys.map((key) => dictOf(item).get(key)).find((data) => data !== undefined);
  const ways: ((item: Data, at: number) => string | undefined)[] = [
    (item) => textOf(isDict(item) ? part(item, "id", "name") : item),
    (_, at) => (isInPlace ? String(at + 1) : undefined),
    (item) => inline(part(item, "when", "otherwise", "where", "products") ?? item),
  ];
  for (const keyOf of ways) {
    const dicts = lists.map((list) => new Map(list.map((item, at) => [keyOf(item, at), item])));
    if (dicts.every((dict, at) => dict.size === lists[at]?.length && !dict.has(undefined)))
      return dicts as unknown as Three<Dict>;
  }
  return undefined;
}
