import { NEAR } from "./calibration.ts";
import { type Meanings, meanOf, similarity, without } from "./meanings.ts";
import { INTENT_NAMES, INTENTS, type Intent } from "./prompts.ts";
import { type Span, spansOf } from "./spans.ts";

/** How near a message comes to the nearest of some texts. */
export interface Nearness {
  readonly whole: number;
  /** Of its nearest part, which is `span`. */
  readonly part: number;
  readonly span: Span;
  /** Their mean: a part finds what a long message buries, and the whole keeps a stray part in check. */
  readonly score: number;
}

/** What the sentence encoder makes of one message. */
export interface Gist {
  readonly intents: Readonly<Record<Intent, Nearness>>;
  /** 1 if it opens with a plain yes, -1 if with a plain no, else 0: by its first word, and by its first clause. */
  readonly opening: { readonly word: number; readonly clause: number };
  near(texts: readonly string[]): Promise<Nearness>;
  /** Like `near`, without the texts that are bare answers ("Yes", "None of these") and so name no subject. */
  about(texts: readonly string[]): Promise<Nearness>;
  /** How near two known texts are. */
  between(a: string, b: string): Promise<number>;
}

const BARE_ANSWERS = [...INTENTS.yes, ...INTENTS.no, ...INTENTS.none, ...INTENTS.unsure];
const BARE = 0.65;

/** `theme` holds texts on what the whole flow is about. A message earns no nearness to one part of it by naming that. */
export async function gistOf(
  message: string,
  theme: readonly string[],
  meanings: Meanings,
  signal: AbortSignal,
): Promise<Gist> {
  async function each(texts: readonly string[], embed: Meanings["of"]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      signal.throwIfAborted();
      vectors.push(await embed(text));
    }
    return vectors;
  }
  const known = (texts: readonly string[]) => each(texts, meanings.ofKnown);
  const closest = (vector: Float32Array | undefined, others: readonly Float32Array[]) =>
    vector ? others.reduce((best, other) => Math.max(best, similarity(vector, other)), 0) : 0;

  const { firstWord, clauses, windows } = spansOf(message);
  const everything = { text: message, start: 0 };
  const spans = [everything, ...clauses, ...windows];
  const vectors = await each(
    spans.map(({ text }) => text),
    meanings.of,
  );

  const direction = theme.length > 0 ? meanOf(await known(theme)) : undefined;
  const specific = (all: Float32Array[]) => (direction ? all.map((vector) => without(direction, vector)) : all);
  const specifics = specific(vectors);

  function nearness(anchors: readonly Float32Array[], parts = specifics): Nearness {
    const scores = parts.map((vector) => closest(vector, anchors));
    const [whole = 0] = scores;
    const part = Math.max(...scores);
    return { whole, part, span: spans[scores.indexOf(part)] ?? everything, score: (whole + part) / 2 };
  }

  const intents = {} as Record<Intent, Nearness>;
  for (const intent of INTENT_NAMES) intents[intent] = nearness(await known(INTENTS[intent]), vectors);
  const bare = await known(BARE_ANSWERS);
  const [yes, no] = [await known(INTENTS.yes), await known(INTENTS.no)];
  const sign = (vector?: Float32Array) =>
    Number(closest(vector, yes) >= NEAR.same) - Number(closest(vector, no) >= NEAR.same);
  return {
    intents,
    opening: { word: sign(await meanings.of(firstWord || message)), clause: clauses.length > 0 ? sign(vectors[1]) : 0 },
    near: async (texts) => nearness(specific(await known(texts))),
    about: async (texts) => nearness(specific((await known(texts)).filter((anchor) => closest(anchor, bare) < BARE))),
    between: async (a, b) => similarity(await meanings.ofKnown(a), await meanings.ofKnown(b)),
  };
}
