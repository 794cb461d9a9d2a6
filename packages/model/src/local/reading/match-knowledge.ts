import { type Faq, type Flow, localize } from "#engine";
import { NEAR } from "./calibration.ts";
import { answersFor, fieldBlock } from "./field-prompt.ts";
import type { Nearness } from "./gist.ts";
import { MOST_VALUES } from "./read-choice.ts";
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
const UNASKED = { name: "", dependsOn: [], onlyWhenAsked: false, sensitive: false, keep: false };

export async function matchFaq({ request, offered, gist }: Scene): Promise<FaqMatch | undefined> {
  const ranked: { id: string; near: Nearness; rank: number }[] = [];
  for (const { id, question, examples } of offered.faqs) {
    const near = await gist.near([...Object.values(question), ...examples]);
    const context = request.asked ? await gist.between(request.asked.text, localize(question, request.language)) : 0;
    ranked.push({ id, near, rank: near.score + CONTEXT_WEIGHT * context });
  }
  const [best, second] = ranked.sort((a, b) => b.rank - a.rank);
  return best && { ...best, clear: best.near.score >= NEAR.possible && best.rank - (second?.rank ?? 0) >= LEAD };
}

/** The FAQs as the values of one field, for the language model to choose among. */
export function faqBlock(flow: Flow, faqs: readonly Faq[]): string {
  const values = new Map(faqs.map(({ id, question }) => [id, { label: question }]));
  const label = { [flow.languages[0]]: "Which of these the customer is asking" };
  return fieldBlock(flow, { ...UNASKED, type: "enum", label, values }, [...values.keys()]);
}

/** The FAQ that the language model is sure the message asks, if the encoder finds that possible. */
export async function chooseFaq(scene: Scene): Promise<string | undefined> {
  const { request, offered, gist } = scene;
  if (offered.faqs.length > MOST_VALUES) return undefined;
  const answers = answersFor(offered.faqs.map(({ id }) => id));
  const values = { field: faqBlock(request.version.flow, offered.faqs) };
  const odds = await scene.weigh({ prompt: "field", values }, answers);
  const chosen = offered.faqs.find((_, at) => (odds[answers[at] ?? ""] ?? 0) >= CHOSEN);
  const near = chosen && (await gist.near([...Object.values(chosen.question), ...chosen.examples]));
  return near && near.score >= NEAR.trace ? chosen.id : undefined;
}

export async function matchProduct({ offered, gist }: Scene): Promise<string | null> {
  const ranked: { id: string; part: number }[] = [];
  for (const { id, name } of offered.products) ranked.push({ id, part: (await gist.near(Object.values(name))).part });
  const [best, second] = ranked.sort((a, b) => b.part - a.part);
  return best && best.part >= NAMED && best.part - (second?.part ?? 0) >= LEAD ? best.id : null;
}
