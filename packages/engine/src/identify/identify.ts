import type { Facts, Value } from "#protocol";
import { factOf, UNSURE } from "../facts.ts";
import { perFlow, remember } from "../flow/cache.ts";
import type { AskNode, Flow, IdentifyNode } from "../flow/flow.ts";
import { signQuestions } from "../flow/steps.ts";
import { type Evidence, likelihoodOf } from "./likelihood.ts";

/** The share with which a candidate leads clearly. */
export const CLEAR_LEAD = 0.95;
/** In bits: the least that a question must be expected to tell, and the least for one that checks a clear lead. */
const [WORTH_ASKING, WORTH_CHECKING] = [0.01, 0.5];
/** Keeps rounding from deciding between equals. */
const TIE = 1e-9;

/** What a table makes of the answers so far. */
export interface Identification {
  /** The question to ask. With none, `value` is the step's outcome. */
  readonly next?: AskNode;
  /** The candidate that leads clearly and fits the answers, else `unsure`. */
  readonly value: string;
  /** The signs that speak for `value`, the most telling first. */
  readonly because: readonly string[];
  /** How likely each candidate is, in the table's order. They add up to 1. */
  readonly shares: readonly number[];
}

interface Answered extends Evidence {
  readonly field: string;
}

type Answers = readonly (Value | undefined)[];

/** One turn walks several times, over the facts before it and after it. */
const RECENT = 4;
const recentOf = perFlow(() => new Map<IdentifyNode, { answers: Answers; mayAsk: boolean; found: Identification }[]>());

/** A pure function of `values`. `isEarlier` tells the signs that earlier steps gave, which cost this one no question. */
export function identify(
  flow: Flow,
  node: IdentifyNode,
  values: Facts,
  isEarlier: (field: string) => boolean = () => false,
): Identification {
  const questions = signQuestions(flow, node);
  let asked = 0;
  const answers = node.table.signs.map(({ field: { name } }) => {
    const answer = factOf(values, name);
    if (answer !== undefined && questions.has(name) && !isEarlier(name)) asked += 1;
    return answer;
  });
  const mayAsk = asked < node.atMost;
  const recent = remember(recentOf(flow), node, () => []);
  const known = recent.find((it) => it.mayAsk === mayAsk && it.answers.every((answer, at) => answer === answers[at]));
  if (known) return known.found;
  const found = weigh(node, answers, mayAsk ? questions : new Map());
  if (recent.unshift({ answers, mayAsk, found }) > RECENT) recent.pop();
  return found;
}

function weigh({ table }: IdentifyNode, answers: Answers, questions: ReadonlyMap<string, AskNode>): Identification {
  const answered = table.signs.flatMap((sign, at): Answered | [] => {
    const answer = answers[at];
    const isSilent = answer === undefined || answer === UNSURE || (typeof answer === "object" && answer.length === 0);
    if (isSilent) return [];
    const { fits, logs } = likelihoodOf(sign).evidenceOf(answer);
    return { field: sign.field.name, fits, logs };
  });
  const logs = table.candidates.map((_, row) => answered.reduce((sum, each) => sum + (each.logs[row] ?? 0), 0));
  const shares = sharesOf(logs);
  const against = (row: number) => answered.reduce((count, { fits }) => count + (fits[row] === "against" ? 1 : 0), 0);
  // No further answer can make any row fit.
  if (table.candidates.every((_, row) => against(row) > 1)) return { value: UNSURE, because: [], shares };

  function bestQuestion(among: readonly number[], least: number): AskNode | undefined {
    let [best, most]: [AskNode | undefined, number] = [undefined, least];
    for (const [at, sign] of table.signs.entries()) {
      const question = answers[at] === undefined ? questions.get(sign.field.name) : undefined;
      const gain = question ? likelihoodOf(sign).gain(among) : 0;
      if (gain > most + TIE) [best, most] = [question, gain];
    }
    return best;
  }

  const leader = shares.indexOf(Math.max(...shares));
  if ((shares[leader] ?? 0) < CLEAR_LEAD)
    return { next: bestQuestion(shares, WORTH_ASKING), value: UNSURE, because: [], shares };

  const because = speakingFor(leader, answered);
  // One answer may be a mistake, where others bear the candidate out. More than that is a row that is merely least bad.
  const fits = against(leader) === 0 || (against(leader) === 1 && because.length > 1);
  const doubted = sharesWithoutDecisive(leader, logs, answered);
  const check = doubted && bestQuestion(doubted, WORTH_CHECKING);
  if (!fits) return { next: check ?? bestQuestion(shares, WORTH_ASKING), value: UNSURE, because: [], shares };
  return { next: check, value: table.candidates[leader] ?? UNSURE, because, shares };
}

function sharesOf(logs: readonly number[]): number[] {
  const highest = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - highest));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** The answers that the candidate's cells list, and that are likelier for it than for some other. */
function speakingFor(row: number, answered: readonly Answered[]): string[] {
  const leads = answered
    .filter(({ fits }) => fits[row] === "usual" || fits[row] === "rare")
    .filter(({ logs }) => (logs[row] ?? 0) > Math.min(...logs) + TIE)
    .map(({ field, logs }) => ({ field, share: sharesOf(logs)[row] ?? 0 }));
  return leads.sort((a, b) => b.share - a.share).map(({ field }) => field);
}

/** If the lead rests on one answer, which may be a mistake: the shares without that answer. */
function sharesWithoutDecisive(leader: number, logs: readonly number[], answered: readonly Answered[]) {
  let weakest: number[] | undefined;
  for (const each of answered) {
    const without = sharesOf(logs.map((log, row) => log - (each.logs[row] ?? 0)));
    if ((without[leader] ?? 0) < (weakest?.[leader] ?? 0.5) - TIE) weakest = without;
  }
  return weakest;
}

/** The candidates with their shares, the likeliest first. */
export const ranking = ({ table }: IdentifyNode, { shares }: Identification) =>
  table.candidates.map((value, row) => ({ value, share: shares[row] ?? 0 })).sort((a, b) => b.share - a.share);
