import { type Data, dictOf, textOf } from "../data.ts";
import { cellWith, marksIn, type WrittenMark } from "./cells.ts";
import { signsData, signsOf } from "./table.ts";

type Rename = (name: string) => string | undefined;

/** A table with its headings, rows and cells renamed, where undefined removes one. The same object if none is. */
export function renamedSigns(data: Data, field: Rename, value: (field: string, value: string) => string | undefined) {
  const { identifies, signs, rows } = signsOf(data);
  let isSame = true;
  const noted = (old: string, next: string | undefined) => {
    isSame &&= next === old;
    return next;
  };
  const headings = new Map(signs.map((sign) => [sign, noted(sign, field(sign))]));
  const parsed = new Map<string, WrittenMark[]>();
  function renamedCell(sign: string, cell: string): string {
    const marks = parsed.get(cell) ?? marksIn(cell);
    parsed.set(cell, marks);
    const texts = marks.map(({ text }) => noted(text, value(sign, text)));
    if (marks.every(({ text }, at) => text === texts[at])) return cell;
    return cellWith(marks.flatMap(({ isRare }, at) => (texts[at] === undefined ? [] : { text: texts[at], isRare })));
  }

  const next = new Map<string, Data>();
  for (const [row, old] of rows) {
    const [name, cells] = [noted(row, value(identifies, row)), new Map<string, string>()];
    for (const [sign, written] of dictOf(old)) {
      const [heading, cell] = [headings.get(sign), renamedCell(sign, textOf(written) ?? "")];
      if (heading !== undefined && cell) cells.set(heading, cell);
    }
    if (name !== undefined) next.set(name, cells);
  }
  const own = noted(identifies, field(identifies)) ?? identifies;
  const left = [...headings.values()].filter((sign) => sign !== undefined);
  return isSame ? data : signsData({ identifies: own, signs: left, rows: next });
}
