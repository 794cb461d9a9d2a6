import { productsNamed } from "#engine";
import { MASK, MISS_LENGTH } from "#privacy";
import type { StoredTurn } from "#protocol";
import type { UnansweredQuestion } from "#store";
import { excerpt } from "../excerpt.ts";

/** So that one customer cannot fill the list. */
const QUESTIONS_KEPT = 8;
/** A question about an order on its way is often read as a subject that the flow does not cover. */
const NO_ANSWER = ["no_answer", "not_covered"];

/** The latest questions to which the bot said that it has no answer, or no such product. `turns` are masked. */
export function unansweredOf(turns: readonly StoredTurn[]): UnansweredQuestion[] {
  // A message that was edited, or given again with its late part, is one question.
  const replaced = new Set(turns.map(({ input: { refers } }) => refers?.as !== "quote" && refers?.turn));
  const standing = turns.filter(({ turn }) => !replaced.has(turn));
  const questions = standing.flatMap(({ turn, at, input: { text = MASK }, messages, model, envelope }) => {
    // A product that is hidden or recalled is one that staff know of.
    const isUnknown = !!model?.reading && productsNamed(model.reading).length === 0;
    const notice = messages.find(
      ({ code = "" }) => NO_ANSWER.includes(code) || (code === "product_not_found" && isUnknown),
    );
    // With no model nothing tells a question from other words, so staff are shown all that the bot could not take.
    const isUnread =
      messages.some(({ code }) => code === "model_unavailable") &&
      envelope.errors.some(({ code }) => code === "model_off");
    const faq_id = notice?.faq_id ?? null;
    return (notice || isUnread) && text !== MASK ? { turn, at, text: excerpt(text, MISS_LENGTH), faq_id } : [];
  });
  return questions.slice(-QUESTIONS_KEPT);
}
