import type { Effect, Facts, Message, Snapshot } from "#protocol";
import { currentProduct, hasCorrectedUsage } from "../advice/gate.ts";
import type { GatedPosition, ReachedNode } from "../advice/gated-position.ts";
import { forgottenSince, restingOn } from "../advice/laps.ts";
import { isComplete } from "../advice/withheld-doses.ts";
import { factOf, sameValue, UNSURE } from "../facts.ts";
import { computedShownAt, namesOf, operandNamed } from "../flow/computed.ts";
import { fieldsIn } from "../flow/condition.ts";
import { comparisonsIn, fitAt } from "../flow/fit.ts";
import type { FlowNode, HandoffNode, IdentifyNode, RecommendNode, SayNode, TaskNode, WaitNode } from "../flow/flow.ts";
import { compute, inputsOf, readOperand } from "../flow/formula.ts";
import type { Context } from "../flow/knowledge.ts";
import { byStep, identifiedFields, isHandoff, isQuestion, type StepTable, TASKS, tasksByField } from "../flow/steps.ts";
import { placeholders } from "../flow/template.ts";
import type { Text } from "../flow/text.ts";
import { durationInWords } from "../flow/time.ts";
import type { Wording } from "../flow/wording.ts";
import { walk } from "../position/walk.ts";
import type { AppliedTurn } from "../turn/apply-turn.ts";
import { cardOf } from "./card.ts";
import { identifiedNotice } from "./identified.ts";
import { reportOf } from "./report.ts";
import { dependsOnUnassessed, unassessed } from "./unassessed.ts";

/** Something to say once. It is said again only if its key changes, or after it stopped holding. */
export interface Line {
  readonly key: string;
  readonly messages: () => Message[];
  readonly effect?: Effect;
  /** The products that it shows. */
  readonly cards?: readonly string[];
  /** The step that says it, the step's own text if that is said, and the values that fill it. */
  readonly source?: { readonly node: FlowNode; readonly text?: Text; readonly values: Facts };
}

interface LineContext {
  readonly wording: Wording;
  readonly here: GatedPosition;
  readonly facts: Facts;
  readonly results?: Snapshot["results"];
  readonly evidence?: Snapshot["evidence"];
  readonly context: Context;
  /** The keys of what was said before this turn. */
  readonly said: readonly string[];
}

/** All that the customer should have been told by now, in order. `request` is the reason of a requested hand-off. */
export function linesAt(turn: AppliedTurn, request: string | null): Line[] {
  const { wording, here, context, changes, before, advisable } = turn;
  const { facts, results, evidence, forgotten } = changes;
  const lineContext = { wording, here, facts, results, evidence, context, said: before.said };
  const { laps } = here.position;
  // A lap that has just ended is worded with the answers that it had. Earlier laps say nothing new.
  const ended = forgotten
    ? { ...lineContext, here: { ...here, values: { ...here.values, ...forgotten } } }
    : lineContext;
  const firstFreshLap = forgotten ? walk(wording.flow, before.facts).laps.length : laps.length;
  const askedAfresh = forgottenSince(wording.flow, here.position, 0);
  const said = here.reached.flatMap((reached, at) => {
    const { node, lap, isPast } = reached;
    if (lap === 0 && isQuestion(node)) return [];
    const own = linesOf({ ...(lap < laps.length ? ended : lineContext), ...reached }, node);
    const all = laps.includes(at) ? [{ key: "led_back", messages: () => [wording.notice("led_back")] }, ...own] : own;
    // A card is shown once while it stands, unless it rests on its lap's answers. All else is said afresh in each lap.
    const isOfItsLap = restingOn(context, node, askedAfresh).length > 0;
    const keyed = all.map((line) =>
      lap === 0 || (line.cards && !isOfItsLap) ? line : { ...line, key: `${line.key}${lap}` },
    );
    return keyed.filter(({ key, cards }) => {
      // A past lap's dose is never worked out again, since no edge has tested the later lap's answers for it.
      if (cards && isPast) return lap >= firstFreshLap && !before.said.includes(key);
      return lap >= firstFreshLap || cards || before.said.includes(key);
    });
  });
  const lines = [...conflicts(lineContext), ...new Map(said.map((line) => [line.key, line])).values()];
  const reason = here.handoff ?? request;
  if (reason !== null && !isHandoff(here.node)) lines.push(handOffWithoutNode(lineContext, reason));
  return lines.filter(({ cards = [] }) => cards.every((id) => advisable.includes(id)));
}

/** A node's picture goes with its first message, but for a question's, which goes with the question. */
function linesOf(lineContext: LineContext & ReachedNode, node: FlowNode): Line[] {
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
const LINES: StepTable<LineContext & ReachedNode, Line[]> = {
  ask: () => [],
  confirm: () => [],
  try: () => [],
  branch: () => [],
  say: (node, lineContext) => [say(lineContext, node)],
  recommend: (node, lineContext) => [
    ...recommend(lineContext, node),
    ...keptApart(lineContext, node),
    ...missing(lineContext, node),
  ],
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
function task(node: TaskNode, { wording, here, results = {}, lap }: LineContext & ReachedNode): Line[] {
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
function identify(node: IdentifyNode, lineContext: LineContext & ReachedNode): Line[] {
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

function wait(node: WaitNode, lineContext: LineContext & ReachedNode): Line[] {
  const { wording, here } = lineContext;
  if (!isWaitingAt(node, lineContext) || here.handoff !== null) return [];
  const message = () =>
    node.text
      ? wording.say(node.text, here.values, { kind: "notice", code: "waiting" })
      : wording.notice("waiting", { duration: durationInWords(node.duration, wording.language) });
  const source = { node, text: node.text, values: here.values };
  return [{ key: keyOf(lineContext, node, node.text), source, messages: () => [message()] }];
}

const isWaitingAt = (node: FlowNode, { here, lap }: Pick<LineContext & ReachedNode, "here" | "lap">) =>
  here.node === node && here.position.stop === "waiting" && lap === here.position.laps.length;

const WITHOUT_DOSE = "\nwithout its dose";

/** A line's key holds the values that its text shows, so that a correction to one of them has it said afresh. */
function keyOf(
  { wording, here, said }: LineContext,
  node: FlowNode,
  text: Text | undefined,
  ...more: string[]
): string {
  const { flow } = wording;
  const names = text ? placeholders(wording.plain(text), namesOf(flow)) : [];
  const shown = names.map((name) => readOperand(operandNamed(flow, name), here.values));
  const key = JSON.stringify(["node", node.id, ...shown, ...more]);
  // What was said without its dose is said again with it. What was said with it needs only the notice of a withdrawal.
  const lacksDose = here.withheld.length > 0 && computedShownAt(flow, node).some((it) => here.withheld.includes(it));
  return lacksDose && !said.some((each) => each.startsWith(key) && !each.includes(WITHOUT_DOSE))
    ? key + WITHOUT_DOSE
    : key;
}

function recommend(lineContext: LineContext & ReachedNode, node: RecommendNode): Line[] {
  const { wording, here, products } = lineContext;
  if (products.length === 0) return [];
  const cards = products.map((product) => cardOf(wording, lineContext.context.shop, node, here.values, product));
  const told = cards.flatMap(({ id, warnings = "", quantity, variant, packs }) => [
    id,
    ...(packs?.map((pack) => `${pack.quantity} ${pack.variant}`) ?? (variant ? [variant] : [])),
    quantity ? `${quantity} ${warnings}` : warnings,
  ]);
  const doses = computedShownAt(wording.flow, node).map((dose) => String(compute(dose, here.values)));
  const isUsageCorrected = products.some((product) =>
    hasCorrectedUsage(lineContext.context, product, wording.language),
  );
  const correctedUsage = isUsageCorrected ? "see_instructions" : undefined;
  const standIn = isComplete(node, lineContext) ? correctedUsage : "partly_available";
  const message = () => {
    const extra = { kind: "products", node: node.id, products: cards, because: because(lineContext, node) } as const;
    if (node.text && standIn) return wording.notice(standIn, {}, extra);
    return wording.say(node.text ?? {}, here.values, extra, node.quantity?.field);
  };
  return [
    {
      cards: cards.map(({ id }) => id),
      key: keyOf(lineContext, node, node.text, ...told, ...doses),
      source: { node, text: standIn ? undefined : node.text, values: here.values },
      messages: () => [message()],
    },
  ];
}

/** The customer may buy the missing product elsewhere, so they are told of the danger. Staff read why it is missing. */
function keptApart({ wording, context, rivals }: LineContext & ReachedNode, node: RecommendNode): Line[] {
  if (rivals.length === 0) return [];
  const products = rivals.map((id) => wording.plain(currentProduct(context, id)?.name ?? { und: id })).join(", ");
  const messages = () => [wording.notice("never_together", { products })];
  return [{ key: JSON.stringify(["never_together", node.id, ...rivals]), messages }];
}

/** Says so when a step in mid-path has nothing left. Only what is sold out is named: a name would advertise the rest. */
function missing(lineContext: LineContext & ReachedNode, node: RecommendNode): Line[] {
  const { wording, here, products, soldOut, rivals, lap } = lineContext;
  if (products.length + rivals.length > 0 || node === here.node || lap < here.position.laps.length) return [];
  const names = soldOut.map(({ name }) => wording.plain(name)).join(", ");
  const messages = () => [
    ...(names ? [wording.notice("sold_out", { products: names })] : []),
    ...(here.handoff === "product_unavailable" && here.node.kind === "wait"
      ? []
      : [wording.notice("product_unavailable")]),
  ];
  return [{ key: JSON.stringify(["missing", node.id]), messages }];
}

/** The customer's answers that the walk used on its way to `target`. */
function because({ wording, here, facts }: LineContext, target: FlowNode): Message["because"] {
  const { guard, taken, outcomes, identified } = here.position;
  const when = guard === null ? undefined : wording.flow.guards[guard]?.when;
  const used = new Set(fieldsIn(when));
  for (const [index, { node }] of here.reached.entries()) {
    if (node === target) {
      for (const { right } of comparisonsIn(fitAt(node))) for (const name of inputsOf(right)) used.add(name);
      break;
    }
    if (isQuestion(node)) used.add(node.field);
    for (const sign of identified?.get(node.id)?.because ?? []) used.add(sign);
    for (const edge of node.edges.slice(0, (taken[index] ?? 0) + 1)) {
      for (const name of fieldsIn(edge.when)) used.add(name);
    }
  }
  return [...used].flatMap((name) => {
    const field = wording.flow.fields.get(name);
    const fact = factOf(facts, name);
    if (
      !field ||
      fact === undefined ||
      tasksByField(wording.flow).has(name) ||
      !sameValue(factOf(outcomes, name) ?? fact, fact)
    )
      return [];
    return [{ field: name, label: wording.plain(field.label), text: wording.answer(field, fact) }];
  });
}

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
