import { z } from "zod";
import { VERDICTS, type Verdict } from "./judge.ts";
import { FORMAT } from "./report.ts";
import type { EvalResult } from "./run-case.ts";

const Stored = z.object({
  format: z.literal(FORMAT),
  cases: z.array(z.object({ id: z.string(), text: z.string(), verdict: z.enum(VERDICTS) })),
});

/** The verdict that a saved report gave a case, if it holds that case. */
export type Earlier = (evalCase: Pick<EvalResult, "id" | "text">) => Verdict | undefined;

export interface Change {
  readonly id: string;
  readonly text: string;
  readonly was: Verdict;
  readonly now: Verdict;
}

export interface EvalChanges {
  /** How many cases both reports hold. */
  readonly compared: number;
  readonly broke: readonly Change[];
  readonly mended: readonly Change[];
}

/** A saved report, or why it is none, as the end of a sentence. */
export function parseEvalReport(text: string): { earlier: Earlier } | { fault: string } {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return { fault: "it is not JSON, or it is cut short" };
  }
  const stored = Stored.safeParse(data).data;
  if (!stored) {
    const format = z.object({ format: z.number() }).safeParse(data).data?.format ?? FORMAT;
    const newer = `it has format ${format}, and this release reads format ${FORMAT}`;
    return { fault: format === FORMAT ? "it is not a report of senda eval" : newer };
  }
  // The words too: another file may number its cases the same way.
  const keyOf = ({ id, text }: Pick<EvalResult, "id" | "text">) => JSON.stringify([id, text]);
  const verdicts = new Map(stored.cases.map((result) => [keyOf(result), result.verdict]));
  return { earlier: (evalCase) => verdicts.get(keyOf(evalCase)) };
}

/** Right is better than abstained, and abstained than wrong. */
export function compareEvals(earlier: Earlier, results: readonly EvalResult[]): EvalChanges {
  const pairs = results.flatMap(({ id, text, verdict: now }) => {
    const was = earlier({ id, text });
    return was ? [{ id, text, was, now }] : [];
  });
  const gain = ({ was, now }: Change) => VERDICTS.indexOf(now) - VERDICTS.indexOf(was);
  return {
    compared: pairs.length,
    broke: pairs.filter((pair) => gain(pair) < 0),
    mended: pairs.filter((pair) => gain(pair) > 0),
  };
}
