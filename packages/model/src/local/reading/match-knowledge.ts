import { type Faq, localize } from "#engine";
import type { Heads } from "../heads/fit.ts";
import { answersFor } from "../interview/field-prompt.ts";
import { faqBlock, MOST_VALUES } from "../interview/questions.ts";
import { NEAR } from "./calibration.ts";
import type { Nearness } from "./nearness.ts";
import type { Scene } from "./scene.ts";

export interface FaqMatch {
  readonly id: string;
  readonly near: Nearness;
  /** Whether it leads the other FAQs by enough to be answered. */
  readonly clear: boolean;
}

/** "How do I check that?" is about the question on the screen, so FAQs near that question get a start. */
const CONTEXT_WEIGHT = 0.3;
const LEAD = 0.04;
/** A name is a few words, which only a part of the message will resemble. */
const NAMED = 0.8;
const CHOSEN = 0.8;
/** Of the purpose head. Under this, it is sure that an FAQ is not asked. */
const POSSIBLE = 0.15;

/** The classes of the purpose head that ask something: each taught FAQ, and any other question. */
export const questionsOf = ({ purpose }: Heads) =>
  purpose.labels.map(String).filter((it) => it === "question" || it.startsWith("faq:"));

/** Undefined when the FAQs are taught. */
export async function nearestFaq({ request, offered, heads, compare }: Scene): Promise<FaqMatch | undefined> {
  if (questionsOf(heads).length > 1) return undefined;
  const ranked: { id: string; near: Nearness; rank: number }[] = [];
  for (const { id, question, examples } of offered.faqs) {
    const near = await compare.near([...Object.values(question), ...examples]);
    const context = request.asked ? await compare.between(request.asked.text, localize(question, request.language)) : 0;
    ranked.push({ id, near, rank: near.score + CONTEXT_WEIGHT * context });
  }
  const [best, second] = ranked.sort((a, b) => b.rank - a.rank);
  return best && { ...best, clear: best.near.score >= NEAR.possible && best.rank - (second?.rank ?? 0) >= LEAD };
}

/** The id of the FAQ that the message asks. The language model chooses where the heads or the encoder leave a doubt. */
export async function faqAsked(
  scene: Scene,
  nearest: FaqMatch | undefined,
  { isQuestion, isTold }: { isQuestion: boolean; isTold: boolean },
): Promise<string | undefined> {
  const { offered, heads, gist, compare } = scene;
  if (nearest) {
    const chosen =
      nearest.near.score >= (isTold ? NEAR.faint : NEAR.trace) ? await chooseFaq(scene, CHOSEN) : undefined;
    const near = chosen && (await compare.near([...Object.values(chosen.question), ...chosen.examples]));
    if (near && near.score >= NEAR.trace) return chosen.id;
    return isQuestion && nearest.clear ? nearest.id : undefined;
  }
  const chances = offered.faqs.map(({ id }) => {
    const { whole, p } = gist.chance(heads.purpose, `faq:${id}`);
    return { id, p: (whole + p) / 2 };
  });
  const [best, second] = chances.sort((a, b) => b.p - a.p);
  if (!best || best.p < POSSIBLE) return undefined;
  // With nothing else in the message, a clear lead is enough.
  const leads = !isTold && best.p >= 0.5 && best.p >= 3 * (second?.p ?? 0);
  if (leads || best.p >= heads.purpose.sure) return best.id;
  const chosen = await chooseFaq(scene, 0.3);
  return chances.find(({ id, p }) => id === chosen?.id && p >= POSSIBLE)?.id;
}

async function chooseFaq(scene: Scene, least: number): Promise<Faq | undefined> {
  const { request, offered } = scene;
  const model = offered.faqs.length <= MOST_VALUES ? scene.consult() : undefined;
  const answers = answersFor(offered.faqs.map(({ id }) => id));
  const odds = await model?.weigh(
    { prompt: "field", values: { field: faqBlock(request.version.flow, offered.faqs) } },
    answers,
  );
  return offered.faqs.find((_, at) => (odds?.[answers[at] ?? ""] ?? 0) >= least);
}

export async function matchProduct({ offered, compare }: Scene): Promise<string | null> {
  const ranked: { id: string; part: number }[] = [];
  for (const { id, name } of offered.products)
    ranked.push({ id, part: (await compare.near(Object.values(name))).part });
  const [best, second] = ranked.sort((a, b) => b.part - a.part);
  return best && best.part >= NAMED && best.part - (second?.part ?? 0) >= LEAD ? best.id : null;
}
