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

/** What a candidate's cell lists, the sum of its weights, and how uncertain its answer is, in bits. */
interface Row {
  readonly runs: readonly Run[];
  readonly total: number;
  readonly entropy: number;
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
  readonly #rows: readonly Row[];
  readonly #packed: ReturnType<typeof packed>;
  /** Room for `gain`: the chance of each answer, less that of the one before it. */
  readonly #steps: Float64Array;
  readonly #evidence = new Map<Value, Evidence>();

  constructor(sign: Sign) {
    const answers = possibleAnswers(sign);
    const places = new Map(answers.map((answer, at) => [answer, at]));
    this.#sign = sign;
    this.#steps = new Float64Array(answers.length + 1);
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
    this.#packed = packed(this.#rows);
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
    const { floors, entropies, rows, froms, tos, extras } = this.#packed;
    let chance = 0;
    let gain = 0;
    for (let row = 0; row < floors.length; row++) {
      chance += (shares[row] ?? 0) * (floors[row] ?? 0);
      gain -= (shares[row] ?? 0) * (entropies[row] ?? 0);
    }
    const steps = this.#steps.fill(0);
    for (let run = 0; run < rows.length; run++) {
      const more = (shares[rows[run] ?? 0] ?? 0) * (extras[run] ?? 0);
      const from = froms[run] ?? 0;
      const to = tos[run] ?? 0;
      steps[from] = (steps[from] ?? 0) + more;
      steps[to] = (steps[to] ?? 0) - more;
    }
    for (let at = 0; at < steps.length - 1; at++) {
      chance += steps[at] ?? 0;
      gain += bits(chance);
    }
    return gain;
  }
}

/** The rows as flat arrays, since every turn goes through all of them for each sign. */
function packed(all: readonly Row[]) {
  const runs = all.flatMap(({ runs, total }, row) => runs.map((run) => ({ run, total, row })));
  return {
    /** By candidate: the chance of an answer that its cell does not list, and how uncertain its answer is. */
    floors: Float64Array.from(all, ({ total }) => WEIGHTS.against / total),
    entropies: Float64Array.from(all, ({ entropy }) => entropy),
    /** By run: its candidate, its ends, and by how much the chance of its answers is above the floor. */
    rows: Uint32Array.from(runs, ({ row }) => row),
    froms: Uint32Array.from(runs, ({ run }) => run.from),
    tos: Uint32Array.from(runs, ({ run }) => run.to),
    extras: Float64Array.from(runs, ({ run, total }) => (run.weight - WEIGHTS.against) / total),
  };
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
