import { distance } from "fastest-levenshtein";
import type { Counterexample } from "#engine";
import { type Finding, type Place, type Rule, SEVERITIES } from "./finding.ts";

/** A suggestion compares a name with every other, so a file with thousands of bad names gets only the first ones. */
const MOST_SUGGESTIONS = 100;

/** Collects findings, so that one mistake never hides the next. */
export class Report {
  readonly findings: Finding[] = [];
  readonly #seen = new Set<string>();
  #suggestions = 0;

  add(rule: Rule, at: Place, message: string, hint?: string, counterexample?: Counterexample): undefined {
    // An alias makes the same text be read more than once.
    const key = `${at.file}:${at.line}:${at.column}:${message}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.findings.push({
      rule,
      severity: SEVERITIES[rule],
      ...at,
      message,
      ...(hint && { hint }),
      ...(counterexample && { counterexample }),
    });
  }

  /** "Did you mean …?", when one of `names` is close to `typed`. */
  suggest(typed: string, names: Iterable<string>): string | undefined {
    if (++this.#suggestions > MOST_SUGGESTIONS || typed.length > 100) return undefined;
    let best: string | undefined;
    let least = typed.length < 4 ? 2 : Math.max(3, Math.floor(typed.length / 3) + 1);
    for (const name of names) {
      const apart = distance(typed.toLowerCase(), name.toLowerCase());
      if (apart < least) [best, least] = [name, apart];
    }
    return best === undefined ? undefined : `Did you mean ${quote(best)}?`;
  }

  /** A suggestion, else the names to choose from. */
  offer(typed: string, names: readonly string[]): string | undefined {
    const few = names.length > 0 && names.length <= 20;
    return this.suggest(typed, names) ?? (few ? `Use one of: ${names.join(", ")}.` : undefined);
  }
}

export const quote = (text: string) => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
