import type { Breach, Facts } from "#protocol";
import type { Outcome, Scene } from "../stage.ts";
import { isAnswered, isTrue } from "./is-true.ts";
import type { Emergencies, Notes } from "./notes.ts";
import type { Rulebook } from "./rulebook.ts";
import { type Statement, without } from "./take-notes.ts";

interface Heard {
  readonly emergencies: Emergencies;
  readonly fault?: Breach["kind"] | undefined;
}

const AT_NODE = "node ";

/** The emergencies after an event, and whether one that it opened went unheard. */
export function hear(book: Rulebook, notes: Notes, before: Scene, outcome: Outcome, statement: Statement): Heard {
  const { event, scene, answer, effects } = outcome;
  if (event.type === "staff" && event.action === "resolve") return { emergencies: {} };
  const emergencies = { ...notes.emergencies };
  const { values, certain, direct } = statement;
  const given = without(values as Facts, (field) => values[field] === null);
  const answers = (field: string) => certain && isAnswered(values[field]);
  const calls: { reason: string; isFirst: boolean }[] = [];

  for (const [at, { when, fields, reason }] of book.urgentGuards.entries()) {
    const key = `guard ${at}`;
    const state = emergencies[key];
    const held = isTrue(when, notes.facts);
    const isStated =
      fields.some((field) => Object.hasOwn(given, field)) &&
      [notes.facts, scene.facts].every((facts) => isTrue(when, { ...facts, ...given }));
    if (isStated && !held && (certain || state === undefined)) {
      const isShared = book.urgentGuards.some((other, index) => index !== at && other.reason === reason);
      calls.push({ reason, isFirst: state === undefined && !isShared });
      emergencies[key] = certain ? "raised" : "doubted";
    } else if (isStated || (!held && isTrue(when, scene.facts))) emergencies[key] ??= "unclear";
    else if (state && fields.some(answers)) {
      if (direct && fields.length === 1) delete emergencies[key];
      else emergencies[key] = "unclear";
    }
  }

  // Which answer led the walk to an urgent hand-off is the engine's to say, so any answer may be its denial.
  if (Object.keys(values).some(answers))
    for (const key of Object.keys(emergencies)) if (key.startsWith(AT_NODE)) emergencies[key] = "unclear";
  const node = scene.turn.state.current_node;
  const reason = book.urgentReasonAt(node);
  const isNew = notes.facts !== scene.facts && (scene === before || node !== before.turn.state.current_node);
  if (reason !== undefined && isNew && !book.urgentGuards.some(({ when }) => isTrue(when, scene.facts))) {
    const isClear = Object.keys(emergencies).length === 0 && Object.keys(values).some(answers);
    if (isClear) calls.push({ reason, isFirst: true });
    emergencies[AT_NODE + node] ??= isClear ? "raised" : "unclear";
  }

  if (calls.length > 0 && !answer?.messages.some(({ code }) => code === "emergency"))
    return { emergencies, fault: "emergency_unsaid" };
  const isTold = (told: string) => effects.some((it) => it.type === "handoff" && it.urgent && it.reason === told);
  const isMissed = calls.some((call) => call.isFirst && !isTold(call.reason));
  return { emergencies, fault: isMissed ? "staff_not_told" : undefined };
}

/** Words that nobody read may have been a cry for help. */
export function hearUnread(
  book: Rulebook,
  notes: Notes,
  before: Scene,
  { event, answer, effects }: Outcome,
): { unreadTold: boolean; fault?: Breach["kind"] | undefined } {
  if (event.type === "staff" && event.action === "resolve") return { unreadTold: false };
  const unreadTold = notes.unreadTold || effects.some(({ type }) => type === "unread");
  // A refusal gets its line from the HTTP layer, which the explorer does not go through.
  if (event.type !== "write" || event.read !== "not_at_all" || !answer || !book.hasEmergency) return { unreadTold };
  if (!answer.messages.some(({ code }) => code === "emergency_line" || code === "emergency"))
    return { unreadTold, fault: "emergency_unsaid" };
  const areCalled = [before.turn, answer].some(({ state }) => ["handed_off", "with_staff"].includes(state.status));
  return { unreadTold, fault: unreadTold || (event.box && areCalled) ? undefined : "staff_not_told" };
}
