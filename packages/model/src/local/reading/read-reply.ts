import { oneLine } from "#text";
import { logOdds, type Proposal } from "./proposal.ts";
import { readChoice, shrug } from "./read-choice.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

const REPLIES = ["yes", "no", "unsure", "question", "unrelated"] as const;

/** The reply to the yes-or-no question on the screen, and the probability that it asks something instead. */
export async function readReply(scene: Scene, subject: Subject, question: string) {
  const { gist, request } = scene;
  const { field, near } = subject;
  const values = { question: oneLine(question) };
  const scores = await scene.weigh({ prompt: "reply", field: field.name, values, focus: near.span }, REPLIES);
  const { unsure, question: asks } = scores;
  // "Yes, and how much is it?" answers before it asks.
  const opened = asks >= scene.calibration.asks ? gist.opening.clause : 0;
  const [yes, no] = [scores.yes + (opened > 0 ? asks : 0), scores.no + (opened < 0 ? asks : 0)];
  // The field's own prompt knows its description and examples. A field that is only ever asked has no such prompt.
  const claims = field.onlyWhenAsked ? [] : await readChoice(scene, subject);

  const nearOf = (value: boolean) => (subject.values.get(value) ?? near).score;
  const proposals = [true, false].map((value): Proposal => {
    const sign = value ? 1 : -1;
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
        word: sign * gist.opening.word,
        clause: sign * gist.opening.clause,
        ...(!value && { denial: 1 }),
      },
    };
  });
  return { proposals: [...proposals, ...(await shrug(scene, field, unsure))], asks };
}
