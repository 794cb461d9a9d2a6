import { type Trial, type TrialFigures, tallyName } from "#protocol";
import { countByKind } from "./resolution-of.ts";
import type { Sums } from "./sums.ts";

const FEWEST_SESSIONS = 30;
const Z = 1.96;

/** Wilson's interval, which holds for few conversations and for rates near 0 and 1. */
export function rateOf(count: number, of: number): TrialFigures["live"]["resolved"] {
  if (of === 0) return { count, rate: 0, low: 0, high: 1 };
  const rate = count / of;
  const middle = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z * Math.sqrt(count * (1 - rate) + Z ** 2 / 4)) / (of + Z ** 2);
  return { count, rate, low: Math.max(0, middle - reach), high: Math.min(1, middle + reach) };
}

export function trialOf(sums: Sums, liveVersion: string, { version, share, at }: Trial): TrialFigures {
  const armOf = (id: string) => {
    const { total, resolved, handed_off } = countByKind((kind) => sums.of("trial", tallyName(tallyName(at, id), kind)));
    const rates = { resolved: rateOf(resolved, total), handed_off: rateOf(handed_off, total) };
    return { version: id, sessions: total, ...rates, awaited: sums.of("trial_awaited", tallyName(at, id)) };
  };
  const [live, trial] = [armOf(liveVersion), armOf(version)];
  const [a, b] = [trial.resolved, live.resolved];
  // Newcombe's interval of a difference, from those of its two sides.
  const rate = a.rate - b.rate;
  const low = rate - Math.hypot(a.rate - a.low, b.high - b.rate);
  const high = rate + Math.hypot(a.high - a.rate, b.rate - b.low);
  // A version that asks later has fewer of its answers in, and must not lose for that alone.
  const late = rateOf(trial.awaited, trial.sessions).rate - rateOf(live.awaited, live.sessions).rate;
  const fewest = Math.min(live.sessions, trial.sessions);
  const verdict = verdictOf(fewest, low + Math.min(0, late), high + Math.max(0, late));
  return { share, since: at, live, trial, difference: { rate, low, high }, verdict };
}

function verdictOf(sessions: number, low: number, high: number): TrialFigures["verdict"] {
  if (sessions < FEWEST_SESSIONS) return "too_few";
  if (low > 0) return "better";
  return high < 0 ? "worse" : "unclear";
}
