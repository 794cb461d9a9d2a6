import type { Interview } from "../interview/interview.ts";
import { scoreReply } from "../interview/questions.ts";
import { logOdds } from "../odds.ts";
import type { Proposal } from "./proposal.ts";
import { readChoice, shrug } from "./read-choice.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

/** The reply to the yes-or-no question on the screen, and the probability that it asks something instead. */
export async function readReply(scene: Scene, model: Interview, subject: Subject, question: string) {
  const { compare, request } = scene;
  const opening = await compare.opening();
  const { field, near } = subject;
  const scores = await scoreReply(model, field, question, near.span);
  const { unsure, question: asks } = scores;
  // "Yes, and how much is it?" answers before it asks.
  const opened = asks >= scene.calibration.asks ? asks * opening : 0;
  const [yes, no] = [scores.yes + Math.max(0, opened), scores.no + Math.max(0, -opened)];
  // The field's own prompt knows its description and examples. A field that is only ever asked has no such prompt.
  const claims = field.onlyWhenAsked ? [] : await readChoice(scene, model, subject);

  const nearOf = (value: boolean) => (subject.values.get(value) ?? near).score;
  const proposals = [true, false].map((value): Proposal => {
    return {
      field: field.name,
      value,
      kind: "reply",
      span: { text: request.text, start: 0 },
      evidence: {
        odds: logOdds(value ? yes : no),
        against: logOdds(value ? no : yes),
        claimed: claims.find((claim) => claim.value === value)?.evidence.odds ?? 0,
        near: nearOf(value),
        lead: nearOf(value) - nearOf(!value),
        word: value ? opening : -opening,
        ...(!value && { denial: 1 }),
      },
    };
  });
  return { proposals: [...proposals, ...shrug(scene, field, unsure)], asks };
}
