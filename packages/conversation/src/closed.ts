import type { Wording } from "#engine";
import { inZone, nextOpening, type TenantSettings, timeInWords } from "#flow";
import type { Stepped } from "#protocol";

/** Out of hours, a turn that calls a person also says when one will answer. It comes after any emergency line. */
export function withHours(stepped: Stepped, wording: Wording, { hours }: TenantSettings, now: Date): Stepped {
  const { effects, messages, question, snapshot } = stepped;
  // An emergency in doubt promises nobody yet.
  if (!effects.some(({ type }) => type === "handoff") || !snapshot.needs_human || snapshot.with_staff) return stepped;
  const opens = nextOpening(hours, now);
  if (opens === now) return stepped;
  const notice = opens
    ? wording.notice(
        "closed",
        { when: timeInWords(opens, wording.language, hours.zone) },
        { opens_at: inZone(opens, hours.zone).replace(".000", "") },
      )
    : wording.notice("closed_for_now", {}, { code: "closed" });
  return { ...stepped, messages: messages.toSpliced(question ? -1 : messages.length, 0, notice) };
}
