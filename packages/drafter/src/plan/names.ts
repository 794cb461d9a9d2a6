/** Words of the flow format that a field or a value cannot be called. */
const RESERVED = ["unsure", "any", "all", "count", "not", "has", "known"];

export function slugOf(words: string): string {
  const plain = words
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 5).join("_") || "item";
}

/** Gives each call a name that no earlier one got. */
export function namer(): (words: string) => string {
  const taken = new Set(RESERVED);
  return (words) => {
    const slug = slugOf(words);
    let name = slug;
    for (let n = 2; taken.has(name); n++) name = `${slug}_${n}`;
    taken.add(name);
    return name;
  };
}
