import { type Context, isRetired, outlasts } from "#engine";
import type { Card, Facts, StoredTurn } from "#protocol";
import { factsAfter } from "./facts-after.ts";
import { cardsOf } from "./refs.ts";

/** One stretch of a conversation between two restarts, as it ended. */
interface Problem {
  readonly from: number;
  facts: Facts;
  recommended: readonly string[];
  /** The last turn that showed each product. */
  readonly shownAt: Map<string, number>;
}

/**
 * Marks a card by how things are now, and not by what was said since. It stands if it is the latest of its product in
 * its problem, that problem ended with it recommended, no later problem speaks against it, and it is not recalled.
 */
export function cardJudge(context: Context, turns: readonly StoredTurn[], doubts: Facts) {
  const problems = problemsOf(turns);
  const present = problems.at(-1);
  return (card: Card, turn: number): Card => {
    const index = problems.findLastIndex(({ from }) => from <= turn);
    const { facts, recommended, shownAt } = problems[index] as Problem;
    const later = problems.slice(index + 1).map((it) => (it === present ? { ...it.facts, ...doubts } : it.facts));
    const holds =
      recommended.includes(card.id) &&
      !context.shelf?.items.get(card.id)?.withdrawn &&
      !isRetired(context, card.id) &&
      later.every((said) => outlasts(context, card.id, facts, said));
    if (!holds) return { ...card, withdrawn: true };
    return shownAt.get(card.id) === turn ? card : { ...card, withdrawn: true, replaced: true };
  };
}

function problemsOf(turns: readonly StoredTurn[]): Problem[] {
  const problems: Problem[] = [];
  let facts: Facts = {};
  for (const turn of turns) {
    facts = factsAfter(facts, turn);
    if (turn.turn === 0 || turn.messages.some(({ code }) => code === "restarted"))
      problems.push({ from: turn.turn, facts, recommended: [], shownAt: new Map() });
    const problem = Object.assign(problems.at(-1) as Problem, { facts, recommended: turn.envelope.product_ids });
    for (const { id } of cardsOf(turn)) problem.shownAt.set(id, turn.turn);
  }
  return problems;
}
