import type { Value } from "#protocol";
import type { Scalar } from "../facts.ts";
import { remember } from "../flow/cache.ts";
import { within } from "../flow/condition.ts";
import { type Cell, type Fit, fitOf, type Mark, possibleAnswers, type Sign } from "../flow/sign-table.ts";

/** An answer against a cell is unlikely and not impossible, since customers make mistakes. */
const WEIGHTS: Readonly<Record<Fit, number>> = { usual: 1, any: 1, rare: 0.2, against: 0.01 };

/** Neighbours among a sign's possible answers, `to` excluded, that have one weight in a cell. */
interface Run {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** What one answer says of each candidate. */
export interface Evidence {
  readonly fits: readonly Fit[];
  /** The logarithm of how likely the answer is, if that candidate is the right one. */
  readonly logs: readonly number[];
}

const bits = (chance: number) => (chance > 0 ? -chance * Math.log2(chance) : 0);

/** How likely each answer to a sign is, for each candidate. It keeps only what the cells list, so it grows with the table. */
class Likelihood {
  readonly #sign: Sign;
  readonly #answers: number;
  /** By candidate: what its cell lists, the sum of its weights, and how uncertain its answer is, in bits. */
  readonly #rows: readonly { runs: readonly Run[]; total: number; entropy: number }[];
  readonly #evidence = new Map<Value, Evidence>();

  constructor(sign: Sign) {
    const answers = possibleAnswers(sign);
    const places = new Map(answers.map((answer, at) => [answer, at]));
    this.#sign = sign;
    this.#answers = answers.length;
    this.#rows = sign.cells.map((cell) => {
      const runs = runsOf(cell, answers, places);
      const sumOf = (term: (weight: number) => number) =>
        runs.reduce(
          (sum, { from, to, weight }) => sum + (to - from) * (term(weight) - term(WEIGHTS.against)),
          answers.length * term(WEIGHTS.against),
        );
      const total = sumOf((weight) => weight) || 1;
      return { runs, total, entropy: sumOf((weight) => bits(weight / total)) };
    });
  }

  evidenceOf(answer: Value): Evidence {
    const make = () => {
      const fits = this.#sign.cells.map((cell) => fitOf(cell, answer));
      return { fits, logs: fits.map((fit, row) => Math.log(WEIGHTS[fit] / (this.#rows[row]?.total ?? 1))) };
    };
    // Numbers and lists are too many to keep.
    return typeof answer === "number" || typeof answer === "object" ? make() : remember(this.#evidence, answer, make);
  }

  /** The logarithm of the most by which an answer that one candidate's cell allows can favour it over another. */
  advantage(row: number, other: number): number {
    const [own, rival] = [this.#rows[row], this.#rows[other]];
    if (!own || !rival) return 0;
    const ratio = own.runs.reduce((most, run) => Math.max(most, run.weight / leastWeightIn(run, rival.runs)), 0);
    return Math.max(0, Math.log((ratio * rival.total) / own.total));
  }

  /** How many bits an answer is expected to tell about candidates with these shares. */
  gain(shares: readonly number[]): number {
    // The chance of each answer, less that of the one before it.
    const steps = new Array<number>(this.#answers + 1).fill(0);
    let [chance, gain] = [0, 0];
    this.#rows.forEach(({ runs, total, entropy }, row) => {
      const share = shares[row] ?? 0;
      chance += (share * WEIGHTS.against) / total;
      gain -= share * entropy;
      for (const { from, to, weight } of runs) {
        const more = (share * (weight - WEIGHTS.against)) / total;
        steps[from] = (steps[from] ?? 0) + more;
        steps[to] = (steps[to] ?? 0) - more;
      }
    });
    for (let at = 0; at < this.#answers; at++) {
      chance += steps[at] ?? 0;
      gain += bits(chance);
    }
    return gain;
  }
}

function leastWeightIn({ from, to }: Run, runs: readonly Run[]): number {
  let [covered, least] = [0, Infinity];
  for (let at = firstWhere(runs, (run) => run.to > from); at < runs.length; at++) {
    const run = runs[at] as Run;
    if (run.from >= to) break;
    covered += Math.min(to, run.to) - Math.max(from, run.from);
    least = Math.min(least, run.weight);
  }
  return covered < to - from ? WEIGHTS.against : least;
}

const likelihoods = new WeakMap<Sign, Likelihood>();

export const likelihoodOf = (sign: Sign) => remember(likelihoods, sign, () => new Likelihood(sign));

/** A cell's marks as runs that do not overlap. What is both usual and rare is usual. */
function runsOf(cell: Cell, answers: readonly Scalar[], places: ReadonlyMap<Scalar, number>): Run[] {
  if (cell.length === 0) return [{ from: 0, to: answers.length, weight: WEIGHTS.any }];
  const marked = cell.map((mark) => runOf(mark, answers, places));
  const ends = [...new Set(marked.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const placeOfEnd = new Map(ends.map((end, at) => [end, at]));
  const weights = ends.map(() => 0);
  for (const { from, to, weight } of marked.sort((a, b) => a.weight - b.weight))
    weights.fill(weight, placeOfEnd.get(from), placeOfEnd.get(to));
  return weights.flatMap((weight, at) => (weight > 0 ? { from: ends[at] ?? 0, to: ends[at + 1] ?? 0, weight } : []));
}

function runOf({ value, isRare }: Mark, answers: readonly Scalar[], places: ReadonlyMap<Scalar, number>): Run {
  const weight = WEIGHTS[isRare ? "rare" : "usual"];
  if (typeof value !== "object") {
    const at = places.get(value);
    return at === undefined ? { from: 0, to: 0, weight } : { from: at, to: at + 1, weight };
  }
  const { gt, gte, lt, lte } = value;
  const from = firstWhere(answers, (answer) => within({ gt, gte }, Number(answer)));
  const to = firstWhere(answers, (answer) => !within({ lt, lte }, Number(answer)));
  return { from, to: Math.max(from, to), weight };
}

/** By bisection, for a test that holds from some place on. */
function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
