import { factOf, type Version } from "#engine";
import { type Expectation, type Golden, readGoldens, type Sources } from "#flow";
import type { Outdated, Stepped } from "#protocol";
import { Rehearsal } from "../rehearsal.ts";
import { Mismatch } from "../test-result.ts";
import { actualOf, unmet } from "./expectations.ts";
import { offSaleExcuser } from "./off-sale.ts";
import { playTurn } from "./run-golden.ts";
import { cardsAfter } from "./standing-cards.ts";

type Item = Outdated["items"][number];

/** The golden conversations that fail, each with every expectation as it is written and as it would have to be. */
export async function outdatedGoldens(tenant: string, version: Version, sources: Sources): Promise<Item[]> {
  const rehearsal = new Rehearsal(tenant, version);
  const items: Item[] = [];
  const isExcused = offSaleExcuser(tenant, version, sources);
  for (const golden of readGoldens(version, sources).goldens) {
    const item = await replayed(golden, rehearsal.inMonth(golden.month));
    if ((item.changes.length > 0 || item.stops) && !(await isExcused(golden))) items.push(item);
  }
  return items;
}

async function replayed({ source: file, name, language, answers, turns }: Golden, opening: Rehearsal): Promise<Item> {
  const { flow } = opening.context.version;
  let rehearsal = opening;
  const changes: Item["changes"][number][] = [];
  let stepped = rehearsal.start(language, answers);
  let cards = cardsAfter([], stepped);
  const answered = [answers, ...turns.flatMap((turn) => [turn.answers, turn.understood?.facts])].flatMap((facts) =>
    Object.keys(facts ?? {}),
  );
  let asks: string | undefined;
  const noteQuestion = ({ question }: Stepped) => {
    if (changes.length === 0 && question && !answered.includes(question.field)) asks = question.field;
  };
  try {
    for (const [at, turn] of turns.entries()) {
      rehearsal = rehearsal.after(turn.wait ?? 0);
      stepped = await playTurn(rehearsal, stepped, turn);
      cards = cardsAfter(cards, stepped);
      const wrong = Object.entries(turn.expect ?? {}).filter(
        ([key, value]) => unmet(flow, { [key]: value }, stepped, cards).length > 0,
      );
      if (wrong.length === 0) continue;
      const now = wrong.map(([key, value]) => [
        key,
        renewed(key as keyof Expectation, value, actualOf(stepped, cards)),
      ]);
      noteQuestion(stepped);
      changes.push({ turn: at, before: Object.fromEntries(wrong), after: Object.fromEntries(now) });
    }
    return { file, name, changes, asks };
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    noteQuestion(stepped);
    return { file, name, changes, asks, stops: error.message };
  }
}

/** What the expectation would have to be. Of a map, it keeps only what it named. */
function renewed(key: keyof Expectation, expected: object, actual: ReturnType<typeof actualOf>): unknown {
  const isMap = key === "facts" || key === "outcomes" || key === "computed" || key === "packs";
  if (!isMap || Object.keys(expected).length === 0) return actual[key];
  const values: Record<string, unknown> = { ...(key === "facts" && actual.computed), ...actual[key] };
  return Object.fromEntries(Object.keys(expected).map((name) => [name, factOf(values, name) ?? null]));
}
