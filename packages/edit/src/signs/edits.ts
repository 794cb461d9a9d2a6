import { dictOf, setIn } from "../data.ts";
import { isMonth, MONTH, operandNamesOf, typeOf, valuesOf } from "../flow/names.ts";
import { removeValue, withoutUnused } from "../flow/remove.ts";
import { computedOf, type Project } from "../project.ts";
import { type Signs, signsOf, withSigns } from "./table.ts";

export const SIGN_TYPES = ["enum", "list", "boolean", "number"];

/** The fields that a table could go by, and does not yet. */
export const possibleSigns = (project: Project, { identifies, signs }: Signs) =>
  [...operandNamesOf(project), ...(isMonth(project, MONTH) ? [MONTH] : [])].filter(
    (name) =>
      SIGN_TYPES.includes(typeOf(project, name) ?? "") &&
      !computedOf(project).has(name) &&
      ![identifies, ...signs].includes(name),
  );

/** A value that has no row yet gets one. */
export function setCell(project: Project, file: string, row: string, sign: string, cell: string): Project {
  const { rows } = signsOf(project.get(file));
  const cells = setIn(dictOf(rows.get(row)), [sign], cell || undefined, true);
  return withSigns(project, file, { rows: new Map(rows).set(row, cells) });
}

export const addSign = (project: Project, file: string, sign: string) =>
  withSigns(project, file, { signs: [...new Set([...signsOf(project.get(file)).signs, sign])] });

/** Its field goes too, if nothing else uses it. */
export function removeSign(project: Project, file: string, gone: string): Project {
  const { signs, rows } = signsOf(project.get(file));
  const next = withSigns(project, file, {
    signs: signs.filter((sign) => sign !== gone),
    rows: new Map([...rows].map(([row, cells]) => [row, setIn(dictOf(cells), [gone], undefined)])),
  });
  return withoutUnused(next, [gone]);
}

/** Its value goes too, with the ways that test it. Throws `CannotEdit`. */
export function removeRow(project: Project, file: string, row: string): Project {
  const { identifies, rows } = signsOf(project.get(file));
  if (valuesOf(project, identifies).includes(row)) return removeValue(project, identifies, row);
  return withSigns(project, file, { rows: setIn(rows, [row], undefined) });
}
