import { type Delivery, type StoredTurn, WebhookEvent } from "#protocol";
import { attemptUnderLease, type Document, type RetryPolicy, type Session } from "#store";
import type { Job, WorkerPorts } from "../ports.ts";

const LEVELS = { delivered: "info", pending: "warn", failed: "error", withheld: "info" } as const;

interface SendResult extends Pick<Delivery, "outcome" | "cause" | "reached"> {
  readonly ok: boolean;
  readonly isPermanent?: boolean;
  /** It was not sent, on purpose, and never will be. */
  readonly isWithheld?: boolean;
  /** The receiver asks to be left alone for this long. */
  readonly waitMs?: number;
}

/** One way to tell somebody of an event: a webhook or a mail. */
export interface Sender {
  readonly channel?: Delivery["channel"];
  readonly pausesMs: readonly number[];
  readonly send: (held: Delivery) => Promise<SendResult>;
}

const retryPolicyOf = ({ channel, pausesMs }: Sender, event: WebhookEvent): RetryPolicy<Delivery> => ({
  durationMs: 20_000,
  pausesMs,
  stateOf: ({ state, lease, next_at, attempts }) => ({
    holder: lease,
    until: state === "pending" ? Date.parse(next_at) : Infinity,
    attempts,
  }),
  withState: (held, { holder, until, attempts }) => ({
    ...(held ?? { event, channel, state: "pending", outcome: null }),
    attempts,
    next_at: new Date(until).toISOString(),
    lease: holder,
  }),
});

export const receiptOf = ({ ports, session: { head } }: Pick<Job, "ports" | "session">, name: string) =>
  ports.sessions.of(head.tenant, head.id, "deliveries").at(name);

/** One attempt at a webhook or a mail. Its receipt is in the object store, so a rebuilt index sends nothing again. */
export function deliver(ports: WorkerPorts, receipt: Document<Delivery>, event: WebhookEvent, sender: Sender) {
  const { tenant, session_id, type } = event;
  return attemptUnderLease(receipt, retryPolicyOf(sender, event), ports.now, async (attempt) => {
    const { ok, isPermanent, isWithheld, waitMs, ...note } = await sender.send(attempt.document);
    const afterFailure = attempt.isLast || isPermanent ? "failed" : "pending";
    const state: Delivery["state"] = ok ? "delivered" : isWithheld ? "withheld" : afterFailure;
    // A mail server's answer may quote the address.
    const outcome = sender.channel && !isWithheld ? note.cause : note.outcome;
    const entry = { tenant, session_id, type, attempts: attempt.number, state, outcome };
    ports.log[LEVELS[state]](entry, sender.channel ? "mail" : "webhook");
    if (!ok && !isWithheld) ports.onFailure?.(tenant, sender.channel ?? "webhook");
    return {
      verdict: ok || isPermanent || isWithheld ? "done" : "failed",
      waitMs,
      note: { cause: undefined, ...note, state },
    };
  });
}

export const tellsOfUnread = ({ effects }: StoredTurn) => effects.some(({ type }) => type === "unread");

/** The event that tells of a turn. `name` is the name of its receipt. */
export function eventAt(
  { head }: Session,
  { turn, at, envelope }: StoredTurn,
  name: string,
  own: Pick<WebhookEvent, "type" | "reason" | "urgent"> & Partial<WebhookEvent>,
): WebhookEvent {
  const { current_node, flow_version } = envelope;
  const about = { tenant: head.tenant, session_id: head.id, turn, current_node, flow_version };
  // With its keys in the order that a stored one has, so that every attempt sends the same bytes.
  return WebhookEvent.parse({ format: 1, id: `${head.id}-${name}`, at, ...about, ...own });
}

/** Waits for deliveries that run side by side, and gives the earliest time at which one is to be tried again. */
export async function soonest(deliveries: readonly Promise<Date | null>[]): Promise<Date | null> {
  // None is left running when another throws.
  await Promise.allSettled(deliveries);
  const times = (await Promise.all(deliveries)).flatMap((time) => time?.getTime() ?? []);
  return times.length > 0 ? new Date(Math.min(...times)) : null;
}
