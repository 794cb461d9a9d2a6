import { holds, UNSURE, type Update } from "#engine";
import type { Answer } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { probeOf } from "./flow-texts.ts";
import { oneLine } from "./prompts.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

const REPLIES = ["answers yes", "answers no", "answers unsure", "asks something", "unrelated"] as const;

/** The reply to a yes-or-no question. */
export async function answerBoolean(scene: Scene, { field, near }: Subject, question: string): Promise<Answer> {
  const { gist, calibration, request } = scene;
  const said = (value: Update["value"], certain: boolean) => [
    { field: field.name, value, quote: request.text, certain },
  ];
  const query = {
    prompt: "reply",
    field: field.name,
    values: { question: oneLine(question) },
    focus: near.span,
  } as const;
  const scores = await scene.weigh(query, REPLIES);
  const [yes = 0, no = 0, unsure = 0, asks = 0] = REPLIES.map((reply) => scores[reply]);

  if (unsure > Math.max(yes + no, asks) && gist.intents.unsure.score >= NEAR.possible) {
    return {
      updates: said(UNSURE, unsure >= calibration.askedChoice && gist.intents.unsure.score >= NEAR.plain),
      asks,
    };
  }
  const odds = Math.log(yes / no) + calibration.yesBias;
  const certain = Math.abs(odds) >= calibration.sureOdds && yes + no >= calibration.answered;
  const likely = Math.abs(odds) >= calibration.likelyOdds && yes + no + unsure >= 0.5;
  return { updates: certain || likely ? said(odds > 0, certain) : [], asks };
}

/** A yes or no that the customer gave without being asked. */
export async function mentionedBoolean(scene: Scene, { field, near }: Subject): Promise<Update[]> {
  const { request, calibration } = scene;
  const { flow } = request.version;
  const values = { question: probeOf(flow, field, request.language) };
  const { yes, no } = await scene.weigh({ prompt: "mention", field: field.name, values, focus: near.span }, MENTIONS);
  const said = (value: boolean, certain: boolean) => [{ field: field.name, value, quote: near.span.text, certain }];
  const alarms = (value: boolean) =>
    flow.guards.some(
      ({ when }) => holds(when, { ...request.facts, [field.name]: value }) && !holds(when, request.facts),
    );

  // A missed emergency costs more than a needless question, so a guard's fact is put up on less.
  for (const [value, p] of [
    [true, yes],
    [false, no],
  ] as const) {
    if (alarms(value) && p >= calibration.alarm)
      return said(value, p >= calibration.sureAlarm && near.score >= NEAR.plain);
  }
  const p = Math.max(yes, no);
  return p >= calibration.likely ? said(yes > no, p >= calibration.mentioned && near.score >= NEAR.plain) : [];
}

export const MENTIONS = ["yes", "no", "unknown"] as const;
