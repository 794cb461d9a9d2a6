import { factOf, holds, UNSURE, type Update } from "#engine";
import type { Answer } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { claimOf } from "./flow-texts.ts";
import { judgeClaim } from "./judge-claim.ts";
import { oneLine } from "./prompts.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

const REPLIES = ["answers yes", "answers no", "answers unsure", "asks something", "unrelated"] as const;
/** Log-odds that opening with a plain yes or no is worth. */
const OPENING_WEIGHT = 2;
/** Log-odds that one unit of nearness is worth to a guard. */
const ALARM_WEIGHT = 6;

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

  const shrug = gist.intents.unsure.score;
  if (unsure > Math.max(yes + no, asks) && shrug >= NEAR.possible) {
    return { updates: said(UNSURE, shrug >= NEAR.plain), asks };
  }
  // "Yes, and how much is it?" answers before it asks.
  if (asks >= calibration.asks && gist.opening.clause !== 0)
    return { updates: said(gist.opening.clause > 0, true), asks };

  const odds = Math.log(yes / no) + calibration.yesBias + OPENING_WEIGHT * gist.opening.word;
  const certain = Math.abs(odds) >= calibration.sureOdds && yes + no >= calibration.answered;
  const likely = Math.abs(odds) >= calibration.likelyOdds && yes + no >= calibration.answered / 2;
  return { updates: certain || likely ? said(odds > 0, certain) : [], asks };
}

/** A yes or no that the customer gave without being asked. */
export async function mentionedBoolean(scene: Scene, { field, near, guarded }: Subject): Promise<Update[]> {
  const { facts, version, language } = scene.request;
  const { odds, unsaid, verdict } = await judgeClaim(scene, field, claimOf(field, language), near);
  const said = (value: boolean, certain: boolean) => [{ field: field.name, value, quote: near.span.text, certain }];
  const alarms = (value: boolean) =>
    version.flow.guards.some(({ when }) => holds(when, { ...facts, [field.name]: value }) && !holds(when, facts));

  // A missed emergency costs more than a needless question, so a guard's fact is put up on less.
  if (alarms(true) && odds + ALARM_WEIGHT * (near.score - NEAR.plain) >= Number(unsaid) / 2) {
    return said(true, verdict?.value === true && verdict.certain);
  }
  if (!verdict || (verdict.value && alarms(true))) return [];
  // An all-clear that nobody asked for would skip the question that screens for it.
  if (guarded && !alarms(verdict.value))
    return factOf(facts, field.name) === undefined ? [] : said(verdict.value, false);
  return said(verdict.value, verdict.certain && !field.onlyWhenAsked);
}
