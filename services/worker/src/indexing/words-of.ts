import { problemsOf } from "#conversation";
import { customerFacts, type Flow, summaryOf, UNSURE } from "#engine";
import { mapInSlices } from "#pool";
import { MASK, MISS_LENGTH, maskedValues, maskSensitive } from "#privacy";
import type { Facts, IndexSettings, StoredTurn } from "#protocol";
import { blindIndexWords } from "#store";
import { excerpt } from "../excerpt.ts";
import { missesOf } from "./misses-of.ts";
import { unansweredOf } from "./unanswered-of.ts";

const PREVIEW_LENGTH = 160;
const MISSES_KEPT = 8;
/** Of a longer conversation, this much of its start and of its end can be searched. */
const SEARCHED_LENGTH = 10_000;
const HIDDEN_WORDS = 400;

export const NO_WORDS = { words: "", preview: "", missed: [], unanswered: [] };

const byStaff = ({ input: { staff } }: StoredTurn) => staff?.text ?? staff?.note;

/** All of a session's row that holds anybody's words, masked: its title, and what it can be found by. */
export async function wordsOf(
  flow: Flow,
  language: string,
  turns: readonly StoredTurn[],
  settings: IndexSettings | undefined,
) {
  const typedIn = (turn: StoredTurn) => [
    ...[turn.input.text ?? byStaff(turn) ?? []].flat(),
    ...Object.entries(turn.input.answers ?? {}).flatMap(([name, value]) =>
      ["text", "number"].includes(flow.fields.get(name)?.type ?? "") && value !== null && value !== UNSURE
        ? String(value)
        : [],
    ),
  ];
  const titleOf = (facts: Facts) =>
    summaryOf(flow, language, customerFacts(flow, facts))
      .filter(({ field, value }) => !flow.fields.get(field)?.sensitive && value !== UNSURE)
      .map(({ type, label, text }) => (type === "boolean" || type === "number" ? `${label}: ${text}` : text))
      .join(" · ");
  // Buttons alone leave nothing to mask.
  const isTyped = turns.some((turn) => typedIn(turn).length > 0);
  const masked = isTyped ? await maskSensitive(flow, turns, undefined, withoutMiddle(turns)) : turns;
  const titles = problemsOf(masked).flatMap(({ facts }) => titleOf(facts) || []);
  const latest = masked.findLast(({ input }) => (input.text ?? MASK) !== MASK)?.input.text;
  const title = latest ?? titles.at(-1) ?? masked.map(byStaff).findLast(Boolean) ?? "";
  const preview = excerpt(title, PREVIEW_LENGTH);
  if (!isTyped) return { ...NO_WORDS, preview, words: [...new Set(titles)].join("\n") };

  const all = [...masked.flatMap(typedIn), ...new Set(titles)].join("\n");
  const isLong = all.length > 2 * SEARCHED_LENGTH;
  const plain = isLong ? [all.slice(0, SEARCHED_LENGTH), preview, all.slice(-SEARCHED_LENGTH)] : [all];
  // A message may be masked whole, where nothing tells which of its words are the name that was asked for.
  const whole = turns.flatMap(({ turn, input }) => (masked[turn]?.input.text === MASK ? (input.text ?? []) : []));
  const values = [...whole, ...(await maskedValues(flow, turns))].slice(-HIDDEN_WORDS);
  const hide = (value: string) => (settings ? blindIndexWords(settings.key, value.slice(0, MISS_LENGTH)) : []);
  const hidden = (await mapInSlices(values, hide)).flat();
  return {
    words: [...plain, ...[...new Set(hidden)].slice(-HIDDEN_WORDS)].join("\n"),
    preview,
    missed: missesOf(flow, language, masked)
      .slice(-MISSES_KEPT)
      .map((miss) => ({ ...miss, text: excerpt(miss.text, MISS_LENGTH) })),
    unanswered: unansweredOf(masked),
  };
}

/** The words that no search would reach are not worth masking. */
function withoutMiddle(turns: readonly StoredTurn[]): StoredTurn[] {
  const lengthOf = ({ input }: StoredTurn) => input.text?.length ?? 0;
  const total = turns.reduce((sum, turn) => sum + lengthOf(turn), 0);
  let before = 0;
  return turns.map((turn) => {
    const isMiddle = turn.input.text && before >= SEARCHED_LENGTH && total - before - lengthOf(turn) >= SEARCHED_LENGTH;
    before += lengthOf(turn);
    return isMiddle ? { ...turn, input: {}, model: undefined, messages: [] } : turn;
  });
}
