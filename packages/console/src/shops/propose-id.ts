const LONGEST = 40;

/** An id for addresses from a shop's name, such as `vivero-el-nandu` from "Vivero El Ñandú". It is none of those `taken`. */
export function proposeId(title: string, taken: readonly string[]): string {
  const plain = title
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  const id = plain
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, LONGEST)
    .replace(/^-|-$/g, "");
  let free = id;
  for (let number = 2; id && taken.includes(free); number++) free = `${id}-${number}`;
  return free;
}
