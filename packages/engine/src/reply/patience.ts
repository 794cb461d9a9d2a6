import type { Route, Snapshot } from "#protocol";
import { difference } from "../facts/facts.ts";
import { isContact } from "../flow/steps.ts";
import type { Moment } from "./moment.ts";
import { collected } from "./question.ts";

const MISSES_BEFORE_HANDOFF = 3;

/** Counts misses, and begins or ends a hand-off that the walk did not make. */
export function patience(
  moment: Moment,
  route: Route,
  missed: boolean,
): Pick<Snapshot, "misses" | "aside" | "undo" | "after_staff"> {
  const { wording, rules, before, event, applied } = moment;
  const changed = Object.keys(difference(before.facts, applied.facts));
  const { misses, aside } = asideAfter(moment, route, missed, changed);
  // An empty entry stands for the hand-off itself, so that going back leaves it and takes no answer along.
  const undo =
    aside === null
      ? applied.undo.filter((entry) => Object.keys(entry).length > 0)
      : before.aside === null && rules.followsUp
        ? [...applied.undo, {}]
        : applied.undo;
  const goesOn =
    event.type === "action" || (event.type !== "result" && changed.some((name) => !isContact(wording.flow, name)));
  return { misses, aside, undo, after_staff: goesOn ? undefined : before.after_staff };
}

function asideAfter(moment: Moment, route: Route, missed: boolean, changed: readonly string[]) {
  const { wording, rules, before, event, standing } = moment;
  if (standing.handoff !== null) return { misses: 0, aside: null };
  if (route === "handoff") return { misses: 0, aside: "customer_request" };

  const contact = collected(wording, standing);
  const onlyContact = changed.every((name) => contact.includes(name));
  const undoesContact = rules.followsUp && route === "back" && changed.length > 0 && onlyContact;
  const resumes =
    event.type === "action" ||
    event.type === "resume" ||
    route === "restart" ||
    route === "back" ||
    (event.type !== "result" && !onlyContact);
  if (before.aside !== null && (!resumes || undoesContact)) return { misses: 0, aside: before.aside };

  const progress = resumes || changed.length > 0 || route === "faq";
  const misses = (progress ? 0 : before.misses) + (missed ? 1 : 0);
  return misses >= MISSES_BEFORE_HANDOFF ? { misses: 0, aside: "not_understood" } : { misses, aside: null };
}
