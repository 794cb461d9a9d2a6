import { type Context, isRecalled, outlasts } from "#engine";
import type { Card, Facts, StoredTurn } from "#protocol";
import { type Problem, problemsOf } from "./problems.ts";
import { cardsOf } from "./refs.ts";

/**
 * Marks a card by how things are now, and not by what was said since. It stands if it is the latest of its product in
 * its problem, that problem ended with it recommended, no later problem speaks against it, and it is not recalled.
 */
export function cardJudge(context: Context, turns: readonly StoredTurn[], doubts: Facts) {
  const problems = problemsOf(turns);
  const present = problems.at(-1);
  const lastShown = problems.map(
    (it) => new Map(it.turns.flatMap((turn) => cardsOf(turn).map(({ id }) => [id, turn.turn]))),
  );
  return (card: Card, turn: number): Card => {
    const index = problems.findIndex(({ last }) => last.turn >= turn);
    const { facts, last } = problems[index] as Problem;
    const later = problems.slice(index + 1).map((it) => (it === present ? { ...it.facts, ...doubts } : it.facts));
    const holds =
      last.envelope.product_ids.includes(card.id) &&
      !isRecalled(context, card.id) &&
      later.every((said) => outlasts(context, card.id, facts, said));
    if (!holds) return { ...card, withdrawn: true };
    return lastShown[index]?.get(card.id) === turn ? card : { ...card, withdrawn: true, replaced: true };
  };
}
