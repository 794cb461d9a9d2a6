import type { Message, Snapshot } from "#protocol";
import { confirmation } from "../facts/doubts.ts";
import { taskAt } from "../flow/steps.ts";
import { locate, productIds, type Standing } from "../position/locate.ts";
import { isGone, isRetired } from "../position/shelf.ts";
import { alarmOf, emergencyLine, guardIsNew, precaution } from "../reply/emergency.ts";
import { linesAt, withdrawal } from "../reply/lines.ts";
import type { Moment, Reply } from "../reply/moment.ts";
import { questionOf } from "../reply/question.ts";
import type { Wording } from "../reply/wording.ts";
import { leftForStaff } from "./for-staff.ts";

const quiet = (snapshot: Snapshot, messages: readonly Message[] = []): Reply => ({
  snapshot,
  messages,
  effects: [],
  question: null,
  route: "handoff",
});

/** A turn that leaves the facts alone, such as one of staff's own. Any open question stays open. */
export function silence(
  wording: Wording,
  standing: Standing,
  { snapshot: before, messages }: { snapshot: Snapshot; messages?: readonly Message[] | undefined },
): Reply {
  const reply = quiet(before, messages);
  if (before.with_staff) return reply;
  const question = questionOf(wording, standing, before, confirmation(wording.flow, before.facts, before.doubts));
  return { ...reply, question, route: "diagnose" };
}

/** Under staff the bot says only what cannot wait for the hand-back: a guard, a card that no longer holds, a decision. */
export function underStaff(moment: Moment): Reply {
  const { context, rules, wording, before, event, applied, standing } = moment;
  const { facts, undo, doubts, results, evidence } = applied;
  if (event.type === "shelf") {
    const kept = before.product_ids.filter(
      (id) => !isGone(context, id) && !(rules.watchesUnderStaff && isRetired(context, id)),
    );
    return quiet(keeping(before, kept), withdrawal(moment, kept));
  }
  if (!rules.watchesUnderStaff) return quiet({ ...before, facts, undo, results, evidence });

  const confirming = confirmation(wording.flow, facts, doubts);
  // Nobody asks the customer to confirm now, so a doubt counts as true.
  const feared = confirming?.blocks ? locate(context, { ...facts, [confirming.field]: confirming.value }) : standing;
  const decided = isDecision(moment) && !confirming?.blocks;
  const kept = productIds(feared).filter((id) => decided || before.product_ids.includes(id));

  const lines = linesAt(moment, before.aside);
  const restated = event.type === "reading" && event.reading.updates.length > 0 && !before.urgent;
  const spoken = lines.filter(({ key, effect }) =>
    before.said.includes(key)
      ? restated && effect?.urgent
      : decided || (effect?.type === "handoff" && guardIsNew(moment)),
  );
  const called = spoken.flatMap(({ effect }) => effect ?? []);
  const { alarm, raised } = alarmOf(moment, confirming);
  const { warned, warning } = precaution(moment);
  const { said } = keeping(before, kept);

  const snapshot: Snapshot = {
    ...before,
    ...{ facts, undo, doubts, results, evidence, alarm, warned },
    product_ids: kept,
    said: lines.filter((line) => said.includes(line.key) || spoken.includes(line)).map(({ key }) => key),
    needs_human: before.needs_human || called.some(({ type }) => type === "handoff"),
    urgent: before.urgent || called.some(({ urgent }) => urgent),
  };
  const messages = [
    ...withdrawal(moment, kept),
    ...spoken.flatMap((line) => line.messages()),
    ...(raised.length > 0 ? emergencyLine(moment, confirming) : warning),
  ];
  // A person is here already, so only an emergency calls one.
  const calls = called.filter(({ type, urgent }) => type !== "handoff" || urgent);
  return { ...quiet(snapshot, messages), effects: [...calls, ...raised, ...leftForStaff(moment, true)] };
}

const isDecision = ({ wording, event }: Moment) =>
  event.type === "result" && taskAt(wording.flow.nodes.get(event.result.node))?.effect === "approval";

/** A line that showed a product which is not kept is said afresh, should it hold again. */
function keeping(before: Snapshot, kept: readonly string[]): Snapshot {
  const gone = before.product_ids.filter((id) => !kept.includes(id));
  const said = before.said.filter((key) => !gone.some((id) => key.includes(JSON.stringify(id))));
  return { ...before, product_ids: kept, said };
}
