import type { LaterFeedback, Message, Snapshot, Stepped } from "#protocol";
import { type GatedPosition, gatePosition } from "../advice/gated-position.ts";
import { isUnderStaff } from "../custody/custody.ts";
import { confirmationDue } from "../events/doubts.ts";
import type { Context } from "../flow/knowledge.ts";
import { Wording } from "../flow/wording.ts";
import type { AppliedTurn } from "../turn/apply-turn.ts";
import { emergencyCalls, emergencyMessages, unreadWarning } from "./emergency.ts";
import type { Line } from "./line.ts";
import { planAsBot } from "./plan-as-bot.ts";
import { planUnderStaff } from "./plan-under-staff.ts";
import { questionOf, workingsOfQuestion } from "./question.ts";
import { reviewAdvice } from "./review-advice.ts";

export interface Reply extends Pick<Stepped, "snapshot" | "messages" | "effects" | "question" | "route"> {
  readonly here: GatedPosition;
  readonly newLines?: readonly Line[];
  readonly laterFeedback?: LaterFeedback | undefined;
}

/** All that the bot says about a turn, in order, and what it then remembers. */
export function replyTo(turn: AppliedTurn): Reply {
  const { wording, here, confirming } = turn;
  const underStaff = isUnderStaff(turn.before.custody);
  const plan = underStaff ? planUnderStaff(turn) : planAsBot(turn);
  const { newLines, remarks: { first = [], last = [] } = {}, acknowledgements = [] } = plan;

  const { advice, withdrawals, updates } = reviewAdvice(turn, newLines, last);
  const snapshot = { ...plan.snapshot, advice };
  const told = newLines.flatMap((line) => line.messages());
  const emergency = emergencyMessages(turn, plan.emergencies, told);
  const { warning, notice } = unreadWarning(turn);
  const messages: Message[] = underStaff
    ? [...withdrawals, ...emergency, ...told, ...updates, ...warning]
    : [...first, ...warning, ...acknowledgements, ...withdrawals, ...told, ...updates, ...last, ...emergency];

  const question = underStaff ? null : questionOf(wording, here, snapshot, confirming);
  if (question) {
    const { text, markup, field, image, alt } = question;
    const workings = workingsOfQuestion(wording, here, question);
    const more = { ...(image && { image, alt }), ...(workings && { workings }) };
    messages.push({ role: "bot", kind: "text", text, markup, field, ...more });
  }
  if (plan.fallback && messages.length === warning.length) messages.push(wording.notice(plan.fallback));

  const effects = [...plan.effects, ...emergencyCalls(turn), ...notice, ...plan.leftForStaff];
  return { here, snapshot, messages, effects, question, route: plan.route, newLines };
}

/** The bot says nothing, and any open question stays open. */
export function silentReply(context: Context, snapshot: Snapshot): Reply {
  const { flow } = context.version;
  const here = gatePosition(context, snapshot);
  const silence = { here, snapshot, messages: [], effects: [] };
  if (isUnderStaff(snapshot.custody)) return { ...silence, question: null, route: "handoff" };
  const wording = new Wording(flow, snapshot.language, snapshot.measures, here.withheld);
  const question = questionOf(wording, here, snapshot, confirmationDue(flow, snapshot));
  return { ...silence, question, route: "diagnose" };
}
