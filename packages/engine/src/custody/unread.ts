import type { Custody, Event } from "#protocol";
import type { Flow } from "../flow/flow.ts";
import { hasEmergency } from "../flow/guards.ts";
import { collectedFields } from "../flow/steps.ts";
import { involvesStaff, isUnderStaff } from "./custody.ts";

/** How much it matters that some words of this event were not read. */
export function unreadIn(flow: Flow, custody: Custody, event: Event): Custody["unread"] {
  const isUnread =
    event.type === "unread" || ("reading" in event && (event.reading === null || event.reading?.partial));
  if (!isUnread) return "none";
  if (!hasEmergency(flow)) return "answers" in event || isUnderStaff(custody) ? "incidental" : "message";
  const isContactDetail =
    "answers" in event &&
    involvesStaff(custody) &&
    Object.keys(event.answers).every((field) => collectedFields(flow).has(field));
  return isContactDetail ? "incidental" : "possible_emergency";
}
