import { perFlow } from "./cache.ts";
import { type Field, MADE_UP } from "./field.ts";
import type { Flow } from "./flow.ts";
import { TIME_PHRASES } from "./time-phrases.ts";

// The fields that a flow gains by using time.

/** For a flow that reads `month` and has no field of that name. */
export const MONTH: Field = {
  ...MADE_UP,
  ...{ name: "month", type: "number", min: 1, max: 12, integer: true },
  label: TIME_PHRASES.month,
  keep: true,
  supplied: true,
};

export const readsMonth = (flow: Flow) => flow.fields.get(MONTH.name) === MONTH;

/** True once the `wait` step with this id is over. Being a fact, it is undone by Back and forgotten by a way back. */
export const waitedAt = (id: string) => `waited:${id}`;

export const waitedField = (id: string): Field => ({
  ...MADE_UP,
  name: waitedAt(id),
  type: "boolean",
  label: TIME_PHRASES.waited,
  supplied: true,
});

/** Where a reminder is mailed to. It is asked only of a customer who wants one. */
export const REMINDER_ADDRESS = {
  ...MADE_UP,
  ...{ name: "reminder:email", type: "text", format: "email", maxLength: 254, append: false },
  label: TIME_PHRASES.reminder_address,
  sensitive: true,
  keep: true,
} as const satisfies Field;

/** Whether the flow has a `wait` or a `feedback_after`. */
export const hasFollowUps = (flow: Flow) => flow.fields.get(REMINDER_ADDRESS.name) === REMINDER_ADDRESS;

export const usesTime = perFlow((flow) => readsMonth(flow) || hasFollowUps(flow));

/** In milliseconds, the longest first. */
export const TIME_UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1_000 } as const;

/** In the longest unit that divides it, such as "14 days". */
export function durationInWords(duration: number, language: string): string {
  const [unit, size] = Object.entries(TIME_UNITS).find(([, each]) => duration % each === 0) ?? ["millisecond", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(duration / size);
}
