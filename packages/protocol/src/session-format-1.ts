import { z } from "zod";
import type { Facts } from "./chat.ts";
import type { Custody, Emergency } from "./custody.ts";
import { SessionHead, type StoredTurn, sinceResolved } from "./session.ts";
import { type Advice, Snapshot } from "./step.ts";

/** A session's head in format 1, where loose flags said who had the conversation. Its turns are as they are today. */
export const SessionHead1 = SessionHead.extend({
  format: z.literal(1),
  snapshot: Snapshot.omit({ custody: true, problem: true, advice: true, earlier: true }).extend({
    aside: z.string().nullable(),
    needs_human: z.boolean(),
    with_staff: z.boolean(),
    unread: z.boolean(),
    alarm: z.string().optional(),
    after_staff: z.boolean().optional(),
    warned: z.boolean().optional(),
  }),
});
type Head1 = z.infer<typeof SessionHead1>;

/** What format 1 did not keep in the head is taken from the signed turns. */
export function migrateSessionHead(head: Head1, turns: readonly StoredTurn[]): SessionHead {
  const { aside, needs_human, with_staff, unread, alarm, after_staff, warned, ...kept } = head.snapshot;
  const staffTurns = turns.flatMap(({ turn, input }) => (input.staff ? { turn, ...input.staff } : []));
  const letGo = staffTurns.findLast(({ action }) => action === "handback" || action === "resolve")?.turn ?? -1;
  const taken = staffTurns.findLast(({ action }) => ["takeover", "reply", "assign", "overdue"].includes(action));
  const assignee = taken?.action === "takeover" || taken?.action === "reply" ? taken.by : taken?.assignee;
  const calls = ({ effects, input, model }: StoredTurn) =>
    effects.some(({ type }) => type === "handoff") || (input.text !== undefined && model?.reading === null);
  const request = aside === null ? undefined : ({ status: "requested", reason: aside } as const);
  const custody: Custody = {
    holder: with_staff ? { status: "staff", reason: aside } : (request ?? { status: after_staff ? "resolved" : "bot" }),
    assignee: (taken && taken.turn > letGo && assignee) || null,
    call: !needs_human ? "none" : isAboutThisProblem(turns) ? "problem" : "standing",
    unread: unread ? "message" : warned ? "incidental" : "none",
    waiting: turns.slice(letGo + 1).some(calls),
    emergencies: [...emergenciesIn(turns), ...uncalledDoubtIn(turns, kept.doubts)],
  };
  return { ...head, format: 2, snapshot: { ...kept, custody, ...adviceIn(turns) } };
}

/** Whether all calls since the last resolve are ordinary hand-offs of the problem under way. */
function isAboutThisProblem(turns: readonly StoredTurn[]): boolean {
  const unresolved = sinceResolved(turns);
  const first = unresolved.findIndex(({ effects }) => effects.some(({ type }) => type === "handoff"));
  return unresolved
    .slice(first)
    .every(
      ({ effects, messages, handoff_reason }) =>
        !messages.some(({ code }) => code === "restarted") &&
        effects.every(({ type, reason, urgent }) => type !== "handoff" || (!urgent && reason === handoff_reason)),
    );
}

/** Each urgent call opened one, which only a denial or a resolve has ended, whatever else the customer did. */
function emergenciesIn(turns: readonly StoredTurn[]): Emergency[] {
  let emergencies: Emergency[] = [];
  for (const turn of turns) {
    const said = turn.changes.filter(({ value, source }) => source !== "rule" && value !== null && value !== "unsure");
    const isAnswered = ({ status, causes }: Emergency) =>
      said.some(
        ({ field, value }) => Object.hasOwn(causes, field) && (status === "doubted" || value !== causes[field]),
      );
    emergencies = emergencies.filter((each) => !isAnswered(each));
    if (turn.input.staff?.action === "resolve")
      emergencies = emergencies.flatMap((each) =>
        each.status === "doubted" ? [] : { ...each, status: "resolved" as const },
      );
    for (const { reason } of turn.effects.filter(({ urgent }) => urgent)) {
      const isRaised = turn.handoff_reason === reason;
      const doubted = turn.model?.reading?.updates.filter(({ certain }) => !certain) ?? [];
      const was = emergencies.find((each) => each.reason === reason);
      const causes = causesAmong(isRaised ? turn.changes : doubted) ?? was?.causes ?? {};
      emergencies = [
        ...emergencies.filter((each) => each !== was),
        { status: isRaised ? "raised" : "doubted", reason, causes },
      ];
    }
  }
  return emergencies;
}

/** The first release showed the line for an emergency in doubt and called nobody, so only its field is on record. */
function uncalledDoubtIn(turns: readonly StoredTurn[], doubts: Facts): Emergency[] {
  const unresolved = sinceResolved(turns);
  if (unresolved.some(({ effects }) => effects.some(({ urgent }) => urgent))) return [];
  const field = unresolved.findLast(({ messages }) => messages.some(({ code }) => code === "emergency"))?.question
    ?.field;
  const causes = Object.entries(doubts).filter(([name]) => name === field);
  return causes.map(([name, value]) => ({ status: "doubted", reason: name, causes: { [name]: value } }));
}

/** No flow is at hand to say which of them its guard reads, so a yes is taken for the cause where there is one. */
function causesAmong(given: readonly { field: string; value: Facts[string] | null }[]): Facts | undefined {
  const known = given.flatMap(({ field, value }) => (value === null ? [] : [[field, value] as const]));
  const affirmed = known.filter(([, value]) => value === true);
  return known.length > 0 ? Object.fromEntries(affirmed.length > 0 ? affirmed : known) : undefined;
}

function adviceIn(turns: readonly StoredTurn[]): Pick<Snapshot, "problem" | "advice" | "earlier"> {
  const facts = new Map<string, Facts[string]>();
  const earlier: Snapshot["earlier"][number][] = [];
  let advice: Advice[] = [];
  for (const { changes, messages, envelope } of turns) {
    if (messages.some(({ code }) => code === "restarted")) {
      // The first releases did not tell the customer when a later problem spoke against an earlier one's product.
      const isContradicted = (own: Facts = {}) =>
        [...facts].some(([field, value]) => value === true && own[field] === false);
      advice = advice.filter(({ problem, stands }) => stands && !isContradicted(earlier[problem]?.facts));
      earlier.push({ problem: earlier.length, facts: Object.fromEntries(facts) });
    }
    for (const { field, value } of changes) {
      if (value === null) facts.delete(field);
      else facts.set(field, value);
    }
    const problem = earlier.length;
    const withdrawn = messages.flatMap(({ code, product_ids = [] }) => (code === "withdrawn" ? product_ids : []));
    const wasPresent = (id: string) => advice.some((each) => each.problem === problem && each.product_id === id);
    const fallen = withdrawn.filter((id) => !wasPresent(id));
    advice = [
      ...advice.flatMap((each) =>
        each.problem < problem ? { ...each, stands: each.stands && !fallen.includes(each.product_id) } : [],
      ),
      ...envelope.product_ids.map((product_id) => ({ product_id, problem, by: "card", stands: true }) as const),
    ];
  }
  const hasAdvice = ({ problem }: { problem: number }) => advice.some((each) => each.problem === problem);
  return { problem: earlier.length, advice, earlier: earlier.filter(hasAdvice) };
}
