import { type Dict, dictOf, getIn, namesOf, setIn } from "../data.ts";
import { cellIn, type Signs, signsData, signsOf } from "../signs/table.ts";
import { type Merger, mergersFor, mergeWith } from "./merge-data.ts";
import { mapThree, otherThan, type Resolver, SIDES, sidesFor } from "./sides.ts";

/** `table` with the column that `source` has for a sign, or with none. */
function withColumn(table: Signs, sign: string, source?: Signs): Signs {
  const rows = [...table.rows].map(([row, cells]): [string, Dict] => [
    row,
    setIn(dictOf(cells), [sign], getIn(source?.rows, [row, sign]), true),
  ]);
  const others = table.signs.filter((each) => each !== sign);
  return {
    ...table,
    signs: source ? others.toSpliced(source.signs.indexOf(sign), 0, sign) : others,
    rows: new Map(rows),
  };
}

/** Merges the table of an `identify` step by row and cell. */
export const signsMerger =
  (ask: Resolver): Merger =>
  (held, path) => {
    const { whole, byKey, byItem } = mergersFor("", ask);
    if (!held.mine || !held.theirs) return whole(held, path);
    let tables = mapThree(held, signsOf);

    // One question for a sign that one side removed and the other filled in, and not one for each of its cells.
    for (const remover of SIDES) {
      const keeper = otherThan(remover);
      for (const sign of tables.base.signs.filter((each) => !tables[remover].signs.includes(each))) {
        const { base, [keeper]: kept } = tables;
        const isEdited = [...kept.rows.keys()].some((row) => cellIn(kept, row, sign) !== cellIn(base, row, sign));
        const clash = {
          cause: "removed",
          path: [...path, "signs", sign],
          ...sidesFor(keeper, sign, undefined),
        } as const;
        tables =
          kept.signs.includes(sign) && isEdited && ask(clash) === keeper
            ? { ...tables, [remover]: withColumn(tables[remover], sign, base) }
            : mapThree(tables, (table) => withColumn(table, sign));
      }
    }
    const part = (key: keyof Signs, merger: Merger) =>
      mergeWith(
        merger,
        mapThree(tables, (table) => table[key]),
        [...path, key],
      );
    const row = byKey(() => whole);
    return signsData({
      identifies: String(part("identifies", whole)),
      signs: namesOf(part("signs", byItem(whole))),
      rows: dictOf(
        part(
          "rows",
          byKey(() => row),
        ),
      ),
    });
  };
