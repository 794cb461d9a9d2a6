import { requestReason, transition } from "../custody/custody.ts";
import { blocksNewLines } from "../events/doubts.ts";
import { isUrgent, taskAt } from "../flow/steps.ts";
import type { AppliedTurn } from "../turn/apply-turn.ts";
import { guardIsNew } from "./emergency.ts";
import { leftForStaff } from "./for-staff.ts";
import type { Line } from "./line.ts";
import { linesAt } from "./lines.ts";
import type { ReplyPlan } from "./plan.ts";

/** While staff have the conversation, the bot says only what cannot wait: a guard, or what an approval leads to. */
export function planUnderStaff(turn: AppliedTurn): ReplyPlan {
  const { before, after, here, confirming, newEmergencies } = turn;
  const lines = linesAt(turn, requestReason(after.custody));
  const isDecided = isApproval(turn) && !blocksNewLines(confirming);
  // On the way to an emergency, any line may be first aid.
  const cannotWait = ({ effect }: Line) =>
    (newEmergencies.length > 0 && isUrgent(here.node)) || (effect?.type === "handoff" && guardIsNew(turn));
  const newLines = lines.filter((line) => !before.said.includes(line.key) && (isDecided || cannotWait(line)));
  const said = lines.filter((line) => before.said.includes(line.key) || newLines.includes(line)).map(({ key }) => key);

  const effects = newLines.flatMap(({ effect }) => effect ?? []);
  const isReferred = effects.some(({ type }) => type === "handoff");
  const custody = isReferred ? transition(after.custody, { type: "called", call: "problem" }) : after.custody;
  return {
    route: "handoff",
    snapshot: { ...after, said, custody },
    newLines,
    emergencies: newEmergencies,
    // A person is here already, so only an emergency calls one.
    effects: effects.filter(({ type }) => type !== "handoff"),
    leftForStaff: leftForStaff(turn, true),
  };
}

const isApproval = ({ wording, event }: AppliedTurn) =>
  event.type === "result" && taskAt(wording.flow.nodes.get(event.result.node))?.effect === "approval";
