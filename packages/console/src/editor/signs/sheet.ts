import { useMemo } from "react";
import { grouped, type Signs, signsOf, valuesOf } from "#edit";
import { useEditing } from "../editing/editing.ts";
import { type EditorFinding, placeInTable, useFindings } from "../editing/findings.ts";

/** A cell. With no sign it is a row's name, and with no row a sign's heading. */
export interface Spot {
  readonly row?: string;
  readonly sign?: string;
}

export const keyOf = ({ row, sign }: Spot) => JSON.stringify([row, sign]);

export const isAlike = ({ code }: EditorFinding) => code === "alike-rows/pair";

/** A table of the draft with its findings. */
export function useSignSheet(file: string, identifies: string) {
  const { project, words } = useEditing();
  const all = useFindings().findings;
  return useMemo(() => {
    const table: Signs = { ...signsOf(project.get(file)), identifies };
    const findings = all.filter((finding) => finding.file === file);
    const unworded = all.filter(({ code }) => code === "doubtful-text/sign-without-question");
    const bySpot = grouped([
      ...findings.map((finding) => [keyOf(placeInTable(finding)), finding] as const),
      ...unworded.map((finding) => [keyOf({ sign: String(finding.params.field) }), finding] as const),
    ]);
    const pairs = findings.filter(isAlike).map(({ params }) => [String(params.name), String(params.other)] as const);
    const values = new Set(valuesOf(project, identifies));
    return {
      file,
      table,
      findings,
      pairs,
      /** A value that has no row yet is shown with an empty one. */
      rows: [...new Set([...table.rows.keys(), ...values])],
      isValue: (row: string) => values.has(row),
      nameOf: (row: string) => words.value(identifies, row.trim()),
      findingsAt: (spot: Spot) => bySpot.get(keyOf(spot)) ?? [],
      likesOf: (row: string) => pairs.flatMap((pair) => (pair.includes(row) ? pair.filter((it) => it !== row) : [])),
    };
  }, [project, words, all, file, identifies]);
}

export type SignSheet = ReturnType<typeof useSignSheet>;
