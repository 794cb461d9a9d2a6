import type { SignTable } from "../flow/sign-table.ts";
import { CLEAR_LEAD } from "./identify.ts";
import { likelihoodOf } from "./likelihood.ts";

/** By how much, as a logarithm, a candidate must lead every other. */
const NEEDED = Math.log(CLEAR_LEAD / (1 - CLEAR_LEAD));

/** For each row that no true answers can put clearly ahead of some other row, the first such other. */
export function alikeRows({ candidates, signs }: SignTable): Map<number, number> {
  const even = candidates.map(() => 1 / candidates.length);
  // The most telling first, so that most pairs are settled after a sign or two.
  const telling = signs
    .map(likelihoodOf)
    .map((likelihood) => ({ likelihood, gain: likelihood.gain(even) }))
    .filter(({ gain }) => gain > 1e-12)
    .sort((a, b) => b.gain - a.gain);
  function canLead(row: number, other: number): boolean {
    let lead = 0;
    for (const { likelihood } of telling) {
      lead += likelihood.advantage(row, other);
      if (lead >= NEEDED) return true;
    }
    return false;
  }
  const rivals = candidates.map((_, row) => candidates.findIndex((_, other) => other !== row && !canLead(row, other)));
  return new Map([...rivals.entries()].filter(([, other]) => other >= 0));
}
