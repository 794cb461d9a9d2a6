import type { Event, Message, Snapshot } from "#protocol";
import type { BotEvent } from "../facts/bot-event.ts";
import type { Rules } from "../rules.ts";

interface StaffPart {
  readonly before: Snapshot;
  readonly event?: BotEvent;
  readonly messages?: Message[];
}

/** Does what staff did, and gives the event that is left for the bot, if any. */
export function takeStaffPart(before: Snapshot, event: Event, rules: Rules): StaffPart {
  if (event.type === "to_staff" && !rules.followsUp) return { before };
  if (event.type !== "staff") return { before, event };
  const { action, text = "", photo } = event;
  switch (action) {
    case "takeover":
      return { before: { ...before, with_staff: true } };
    case "reply":
      return {
        before: { ...before, with_staff: before.with_staff || rules.watchesUnderStaff },
        messages: [{ role: "staff", kind: "text", text, ...(photo && { photo }) }],
      };
    case "handback":
      return before.with_staff ? handBack(before, rules) : { before };
    case "resolve":
      return resolve(before, rules);
    // Who has a conversation, and what staff tell each other, is nothing to the bot.
    case "assign":
    case "note":
    case "overdue":
      return { before };
  }
}

const handBack = (before: Snapshot, rules: Rules) => ({
  before: { ...before, with_staff: false },
  event: rules.handBack,
});

function resolve(before: Snapshot, rules: Rules): StaffPart {
  const { needs_human, with_staff, aside, after_staff } = before;
  const settled: Snapshot = {
    ...before,
    ...{ needs_human: false, urgent: false, unread: false, alarm: undefined },
    // A customer who never knew of staff, as after a review's flag, is still talking to the bot.
    after_staff: (rules.followsUp && (needs_human || with_staff)) || after_staff,
  };
  return with_staff || (rules.followsUp && aside !== null) ? handBack(settled, rules) : { before: settled };
}
