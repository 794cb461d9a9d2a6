import { likeliest } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import type { FaqMatch } from "./match-knowledge.ts";
import type { Scene } from "./scene.ts";

/** The stock intents that steer the conversation, by the word that the language model uses for each. */
const COMMANDS = {
  person: "handoff",
  restart: "restart",
  back: "back",
  mistake: "correct",
  forget: "forget",
  chat: "smalltalk",
} as const;

const ACTS = ["tells", "asks", "person", "restart", "back", "mistake", "forget", "chat", "other"] as const;

export type Purpose = (typeof COMMANDS)[keyof typeof COMMANDS] | "asks" | "other" | "tells";

/** Whether the message comes near enough to a command, or to an FAQ, for its purpose to be worth a question. */
export function mayHavePurpose({ gist }: Scene, faq: FaqMatch | undefined, subject: number): boolean {
  const nearest = Math.max(...Object.values(COMMANDS).map((intent) => gist.intents[intent].whole));
  const asks = faq !== undefined && faq.near.score >= NEAR.plain && faq.near.score > subject;
  return asks || (nearest >= NEAR.possible && nearest > subject) || gist.intents.forget.part >= NEAR.plain;
}

/** What the message does. A command counts only when both models see it, since a wrong one loses the customer's place. */
export async function readPurpose(scene: Scene, faq: FaqMatch | undefined): Promise<Purpose> {
  const odds = await scene.weigh({ prompt: "intent", focus: faq?.near.span }, ACTS);
  const [act, p] = likeliest(odds);
  const commands = Object.entries(COMMANDS) as [keyof typeof COMMANDS, (typeof COMMANDS)[keyof typeof COMMANDS]][];
  const near = (intent: (typeof commands)[number][1]) =>
    scene.gist.intents[intent][intent === "forget" ? "score" : "whole"];
  const [word, intent] = commands.reduce((a, b) => (near(b[1]) > near(a[1]) ? b : a));
  if (near(intent) >= NEAR.plain + 0.1 && odds[word] >= 0.1) return intent;
  if (near(intent) >= NEAR.possible && word === act && p >= 0.5) return intent;
  if (act === "chat") return "smalltalk";
  return act === "asks" || act === "other" ? act : "tells";
}
