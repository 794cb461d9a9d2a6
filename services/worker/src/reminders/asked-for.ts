import { hash } from "node:crypto";
import { keyOfFollowUp, remindersSet } from "#engine";
import type { FollowUp, SessionHead } from "#protocol";
import { REMINDER_RECEIPT } from "#store";

/** The reminders that a customer has asked for and not yet come back to, whether or not they have been sent. */
export const remindersOf = ({ snapshot, channel, generated }: SessionHead): FollowUp[] =>
  generated ? [] : remindersSet({ timing: { remind_by: channel ? "channel" : "mail" } }, snapshot);

export const receiptNameOf = (followUp: FollowUp) =>
  REMINDER_RECEIPT + hash("sha256", keyOfFollowUp(followUp), "hex").slice(0, 16);
