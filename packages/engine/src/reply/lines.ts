import type { Message } from "#protocol";
import { durationInWords } from "#text";
import type { ReachedNode } from "../advice/gated-position.ts";
import { forgottenSince, restingOn } from "../advice/laps.ts";
import { isComplete } from "../advice/withheld-doses.ts";
import { factOf, sameValue, UNSURE } from "../facts.ts";
import { operandNamed } from "../flow/computed.ts";
import type { FlowNode, HandoffNode, IdentifyNode, SayNode, TaskNode, WaitNode } from "../flow/flow.ts";
import { readOperand } from "../flow/formula.ts";
import { byStep, identifiedFields, isHandoff, isQuestion, type StepTable, TASKS } from "../flow/steps.ts";
import type { Text } from "../flow/text.ts";
import { walk } from "../position/walk.ts";
import type { AppliedTurn } from "../turn/apply-turn.ts";
import { identifiedNotice } from "./identified.ts";
import { keyOf, type Line, type LineContext, type StepContext } from "./line.ts";
import { recommendLines } from "./recommend-lines.ts";
import { reportOf } from "./report.ts";
import { dependsOnUnassessed, unassessed } from "./unassessed.ts";

/** All that the customer should have been told by now, in order. `request` is the reason of a requested hand-off. */
export function linesAt(turn: AppliedTurn, request: string | null): Line[] {
  const { wording, here, context, changes, before, advisable } = turn;
  const { facts, results, evidence } = changes;
  const lineContext = { wording, here, facts, results, evidence, context, said: before.said };
  const lines = [...conflicts(lineContext), ...linesOfPath(turn, lineContext)];
  const reason = here.handoff ?? request;
  if (reason !== null && !isHandoff(here.node)) lines.push(handOffWithoutNode(lineContext, reason));
  return lines.filter(({ cards = [] }) => cards.every((id) => advisable.includes(id)));
}

/** The lines of each step of the path. Of those with one key, the last is kept, in the place of the first. */
function linesOfPath({ changes: { forgotten }, before }: AppliedTurn, lineContext: LineContext): Line[] {
  const { wording, here } = lineContext;
  const { laps } = here.position;
  // A lap that has just ended is worded with the answers that it had.
  const ended = forgotten
    ? { ...lineContext, here: { ...here, values: { ...here.values, ...forgotten } } }
    : lineContext;
  const firstFreshLap = forgotten ? walk(wording.flow, before.facts).laps.length : laps.length;
  const askedAfresh = forgottenSince(wording.flow, here.position, 0);
  const ledBack: Line = { key: "led_back", messages: () => [wording.notice("led_back")] };

  /** A card is shown once while it stands, unless it rests on its lap's answers. All else is said afresh in each lap. */
  function keyedByLap(line: Line, { node, lap }: ReachedNode): Line {
    const isShownOnce = line.cards && restingOn(lineContext.context, node, askedAfresh).length === 0;
    return lap === 0 || isShownOnce ? line : { ...line, key: `${line.key}${lap}` };
  }

  /** Earlier laps say nothing new, but for their cards. */
  function holds({ key, cards }: Line, { lap, isPast }: ReachedNode): boolean {
    // A past lap's dose is never worked out again, since no edge has tested the later lap's answers for it.
    if (cards && isPast) return lap >= firstFreshLap && !before.said.includes(key);
    return lap >= firstFreshLap || cards !== undefined || before.said.includes(key);
  }

  const lines = here.reached.flatMap((reached, at) => {
    const { node, lap } = reached;
    if (lap === 0 && isQuestion(node)) return [];
    const own = linesOf({ ...(lap < laps.length ? ended : lineContext), ...reached }, node);
    return (laps.includes(at) ? [ledBack, ...own] : own)
      .map((line) => keyedByLap(line, reached))
      .filter((line) => holds(line, reached));
  });
  return [...new Map(lines.map((line) => [line.key, line])).values()];
}

/** A node's picture goes with its first message, but for a question's, which goes with the question. */
function linesOf(lineContext: StepContext, node: FlowNode): Line[] {
  const lines = byStep(LINES, node, lineContext);
  if (node.image === undefined || isQuestion(node)) return lines;
  // Like its text, the picture may show a product that is missing.
  if ("products" in node && !isComplete(node, lineContext)) return lines;
  const pictured = ([first, ...rest]: Message[]) =>
    first ? [{ ...first, ...lineContext.wording.pictureOf(node) }, ...rest] : [];
  const alone = node.kind === "branch" && {
    key: keyOf(lineContext, node, undefined),
    messages: () => [lineContext.wording.say({}, {})],
  };
  return (alone ? [alone] : lines).map((line) => ({ ...line, messages: () => pictured(line.messages()) }));
}

/** What each kind of step says. A question is not a line: it is asked for as long as it is open. */
const LINES: StepTable<StepContext, Line[]> = {
  ask: () => [],
  confirm: () => [],
  try: () => [],
  branch: () => [],
  say: (node, lineContext) => [say(lineContext, node)],
  recommend: recommendLines,
  handoff: (node, lineContext) => [handOff(lineContext, node)],
  approve: task,
  call: task,
  assess: task,
  identify,
  wait,
};

function say(lineContext: LineContext, node: SayNode): Line {
  const { wording, here, evidence } = lineContext;
  const listed = (node.report ?? []).map((field) =>
    wording.flow.computed?.has(field)
      ? String(readOperand(operandNamed(wording.flow, field), here.values))
      : wording.fact(field, here.values).slice(0, 100),
  );
  const open = unassessed(wording.flow, here.values, lineContext);
  const report = () => node.report && reportOf(wording, node.report, here.values, evidence, open);
  if (dependsOnUnassessed(open, here, node)) {
    const key = JSON.stringify(["no_conclusion", ...listed]);
    return { key, messages: () => [wording.notice("no_conclusion", {}, { report: report() })] };
  }
  return {
    key: keyOf(lineContext, node, node.text, ...listed),
    source: { node, text: node.text, values: here.values },
    messages: () => [wording.say(node.text, here.values, { report: report() })],
  };
}

/** A task has a line while it waits, and after a call that failed. */
function task(node: TaskNode, { wording, here, results = {}, lap }: StepContext): Line[] {
  const { notice: code, effect: type, onFailure } = TASKS[node.kind];
  if (!isWaitingAt(node, { here, lap })) {
    const failed = onFailure === "offer_retry" && factOf(results, node.id)?.failed;
    return failed
      ? [{ key: JSON.stringify(["failed", node.id]), messages: () => [wording.notice("call_failed")] }]
      : [];
  }
  const messages = () => [
    node.text ? wording.say(node.text, here.values, { kind: "notice", code }) : wording.notice(code),
  ];
  const effect = type === "approval" ? { type, reason: node.id, urgent: false } : undefined;
  const source = { node, text: node.text, values: here.values };
  return [{ key: JSON.stringify(["waiting", node.id]), source, messages, effect }];
}

/** The step's own text leads its questions in. Once it has a value, it says why. */
function identify(node: IdentifyNode, lineContext: StepContext): Line[] {
  const { wording, here, lap } = lineContext;
  const found = here.position.identified?.get(node.id);
  const isPassedAgain = here.reached.some((later) => later.node === node && later.lap > lap);
  if (!found || isPassedAgain) return [];
  const { text } = node;
  if (text && found.next) {
    const source = { node, text, values: here.values };
    return [{ key: keyOf(lineContext, node, text), source, messages: () => [wording.say(text, here.values)] }];
  }
  if (found.next || found.value === UNSURE) return [];
  const key = JSON.stringify(["identified", node.id, found.value]);
  return [{ key, messages: () => [identifiedNotice(wording, node, found, here.values)] }];
}

function wait(node: WaitNode, lineContext: StepContext): Line[] {
  const { wording, here } = lineContext;
  if (!isWaitingAt(node, lineContext) || here.handoff !== null) return [];
  const message = () =>
    node.text
      ? wording.say(node.text, here.values, { kind: "notice", code: "waiting" })
      : wording.notice("waiting", { duration: durationInWords(node.duration, wording.language) });
  const source = { node, text: node.text, values: here.values };
  return [{ key: keyOf(lineContext, node, node.text), source, messages: () => [message()] }];
}

const isWaitingAt = (node: FlowNode, { here, lap }: Pick<StepContext, "here" | "lap">) =>
  here.node === node && here.position.stop === "waiting" && lap === here.position.laps.length;

function handOff(lineContext: LineContext, node: HandoffNode): Line {
  return {
    key: keyOf(lineContext, node, node.text),
    source: { node, text: node.text, values: lineContext.here.values },
    effect: { type: "handoff", reason: node.reason, urgent: node.urgent },
    messages: () => [
      handOffMessage(
        lineContext,
        node.text ?? (node.urgent ? lineContext.context.emergencyText : undefined),
        node.urgent,
      ),
    ],
  };
}

function handOffWithoutNode(lineContext: LineContext, reason: string): Line {
  return {
    key: JSON.stringify(["handoff", reason]),
    effect: { type: "handoff", reason, urgent: false },
    messages: () => [handOffMessage(lineContext, lineContext.wording.flow.handoff.text, false)],
  };
}

function handOffMessage({ wording, here }: LineContext, text: Text | undefined, urgent: boolean): Message {
  const extra = urgent ? { code: "emergency", urgent } : { code: "handoff" };
  return text
    ? wording.say(text, here.values, { kind: "notice", ...extra })
    : wording.notice(urgent ? "call_emergency_services" : "handoff", {}, extra);
}

function conflicts({ wording, here, facts }: LineContext): Line[] {
  return Object.entries(here.position.outcomes).flatMap(([field, outcome]) => {
    const fact = factOf(facts, field);
    if (fact === undefined || fact === UNSURE || sameValue(fact, outcome)) return [];
    if (outcome === UNSURE && identifiedFields(wording.flow).has(field)) return [];
    const slots = { said: wording.fact(field, facts), value: wording.fact(field, here.values) };
    return [
      {
        key: JSON.stringify(["conflict", field, fact, outcome]),
        messages: () => [wording.notice("conflict", slots, { field })],
      },
    ];
  });
}
