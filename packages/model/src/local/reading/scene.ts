import type { Scalar } from "#engine";
import { oneLine } from "#text";
import type { Offer } from "../../offer.ts";
import type { ReadRequest } from "../../port.ts";
import type { Scorer, Work } from "../runtime/ports.ts";
import type { Calibration } from "./calibration.ts";
import { themeOf } from "./flow-texts.ts";
import { type Gist, gistOf } from "./gist.ts";
import { leaningsOf } from "./leanings.ts";
import type { Meanings } from "./meanings.ts";
import { type PromptName, promptOf } from "./prompts.ts";
import type { Span } from "./spans.ts";

export interface Readers {
  readonly scorer: Scorer;
  readonly meanings: Meanings;
  readonly calibration: Calibration;
}

/** One question to the language model about the message. */
interface Query {
  readonly prompt: PromptName;
  /** The field that it is about, for the record. */
  readonly field?: string;
  readonly values?: Readonly<Record<string, string>>;
  /** Where to look in a message too long to be read whole. */
  readonly focus?: Span;
}

/** One message, and the means to question it. */
export interface Scene {
  readonly request: ReadRequest;
  readonly offered: Offer;
  readonly gist: Gist;
  readonly calibration: Calibration;
  /** The language model sees only parts of this message, so none of its readings is certain. */
  readonly clipped: boolean;
  /** Each answer's probability. */
  weigh<A extends string>(query: Query, answers: readonly A[]): Promise<Record<A, number>>;
  leanings(block: string, values: readonly Scalar[]): Promise<number[]>;
  write(query: Query): Promise<{ text: string; confidence: number }>;
  /** Every score so far, and none of the customer's words. */
  readonly record: object[];
  /** Every prompt so far. */
  readonly prompts: readonly object[];
}

const LONGEST_PASSAGE = 500;

export async function sceneOf(request: ReadRequest, offered: Offer, readers: Readers, work: Work): Promise<Scene> {
  const { scorer, meanings, calibration } = readers;
  const { text } = request;
  const record: object[] = [];
  const prompts: object[] = [];

  function promptFor({ prompt, values, focus }: Query) {
    const start = Math.max(0, Math.min((focus?.start ?? 0) - LONGEST_PASSAGE / 3, text.length - LONGEST_PASSAGE));
    const filled = promptOf(prompt, { ...values, message: oneLine(text.slice(start, start + LONGEST_PASSAGE)) });
    prompts.push(filled);
    return filled;
  }

  return {
    request,
    offered,
    calibration,
    record,
    prompts,
    gist: await gistOf(text, themeOf(request.version.flow), meanings, work.signal),
    clipped: text.length > LONGEST_PASSAGE,
    async weigh<A extends string>(query: Query, answers: readonly A[]) {
      const scores = await scorer.score(promptFor(query), answers, work);
      const odds = answers.map((answer, i) => [answer, Math.exp(scores[i] ?? -Infinity)] as const);
      const shown = Object.fromEntries(odds.map(([answer, p]) => [answer, Number(p.toPrecision(3))]));
      record.push({ prompt: query.prompt, field: query.field, scores: shown });
      return Object.fromEntries(odds) as Record<A, number>;
    },
    leanings: (block, values) => leaningsOf(scorer, block, values, work),
    async write(query) {
      const written = await scorer.complete(promptFor(query), work);
      record.push({ prompt: query.prompt, field: query.field, confidence: Number(written.confidence.toPrecision(3)) });
      return written;
    },
  };
}
