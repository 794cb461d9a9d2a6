import type { Answer } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import type { FaqMatch } from "./match-knowledge.ts";
import type { Scene } from "./scene.ts";

/** The nearness that each command needs. Those that lose the customer's place need most. */
const COMMANDS = { handoff: 0.62, restart: 0.68, back: 0.7, correct: 0.55, forget: 0.55, smalltalk: 0.5, explain: 0.6 };

export type Command = keyof typeof COMMANDS;

/** The stock command that the message comes nearer to than to `rival`, the nearest thing of the flow's own. */
export function commandOf({ gist: { intents } }: Scene, rival: number): Command | undefined {
  // "Forget what I said about…" goes on to name a field, so it can only ever be part of a message.
  if (intents.forget.part >= NEAR.same || intents.forget.score >= COMMANDS.forget + 0.1) return "forget";
  // "Enough of this, get me a person" asks for one in its last part only.
  if (intents.handoff.score >= COMMANDS.handoff && intents.handoff.score > rival) return "handoff";
  const commands = Object.keys(COMMANDS) as Command[];
  const command = commands.reduce((a, b) => (intents[b].whole > intents[a].whole ? b : a));
  const { whole } = intents[command];
  return whole >= COMMANDS[command] && whole > Math.max(rival, intents.off_topic.whole) ? command : undefined;
}

/** Whether the message holds a question. The language model is asked only when an answer could follow from it. */
export async function holdsQuestion(scene: Scene, answer: Answer, faq: FaqMatch | undefined): Promise<boolean> {
  if (answer.asks !== undefined) return answer.asks >= scene.calibration.asks;
  if (!faq || faq.near.score < NEAR.possible) return false;
  const { question } = await scene.weigh({ prompt: "asks", focus: faq.near.span }, ["question", "statement"]);
  // A message that gave no answer has little else to be.
  return question >= (answer.updates.length > 0 || faq.near.score < NEAR.plain ? 0.5 : 0.35);
}

/** Whether the message brings one more problem, rather than putting the last one right. */
export async function isAnotherProblem(scene: Scene): Promise<boolean> {
  return (await scene.weigh({ prompt: "sequel" }, ["also", "instead"])).also >= 0.6;
}
