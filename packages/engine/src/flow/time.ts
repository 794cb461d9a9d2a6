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

/** Not by identity, since a flow that was compiled in another process holds a copy. */
export const isMonth = (field: Field | undefined) => field?.name === MONTH.name && field.supplied === true;

export const readsMonth = (flow: Flow) => isMonth(flow.fields.get(MONTH.name));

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
export const hasFollowUps = (flow: Flow) => flow.fields.has(REMINDER_ADDRESS.name);

export const usesTime = perFlow((flow) => readsMonth(flow) || hasFollowUps(flow));
