import { LRUCache } from "lru-cache";
import type { Field, Flow, Scalar } from "#engine";
import type { Scorer, Work } from "../runtime/ports.ts";
import { answersFor, fieldBlock } from "./field-prompt.ts";
import { promptOf } from "./prompts.ts";

/** Messages that give no value of any field. */
const BLANKS = ["N/A", "hola, una consulta"];

const kept = new WeakMap<Scorer, LRUCache<string, number[]>>();

/**
 * How far the model leans to each value before it has read anything, as the logarithm of its share against an even
 * one. A small model favours some words and the last option, and the weights take that out.
 */
export async function leaningsOf(scorer: Scorer, flow: Flow, field: Field, values: readonly Scalar[], work: Work) {
  const known = kept.get(scorer) ?? new LRUCache<string, number[]>({ max: 2_000 });
  kept.set(scorer, known);
  const block = fieldBlock(flow, field, values);
  const found = known.get(block);
  if (found) return found;

  let shares = values.map(() => 0);
  for (const message of BLANKS) {
    const scores = await scorer.score(promptOf("field", { field: block, message }), answersFor(values), work);
    const odds = scores.slice(0, values.length).map((score) => Math.exp(score) + 1e-9);
    const total = odds.reduce((sum, p) => sum + p, 0);
    shares = shares.map((share, at) => share + (odds[at] ?? 0) / total / BLANKS.length);
  }
  const leanings = shares.map((share) => Math.max(-3, Math.log(share * values.length)));
  known.set(block, leanings);
  return leanings;
}
