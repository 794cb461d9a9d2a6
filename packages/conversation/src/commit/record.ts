import { type Context, difference, ENGINE_VERSION, isTask } from "#engine";
import type { Event, Overtaken, SessionHead, StaffTurnRequest, Stepped, StoredTurn, TurnInput } from "#protocol";
import { chainRoot, hashOfSnapshot, type Session, signTurn, type UnsignedTurn } from "#store";
import type { IntakeResult } from "../intake/intake.ts";
import { mayFillCart } from "../sales/cart-link.ts";
import { withRefs } from "../sales/refs.ts";
import { traceId } from "../traced.ts";

const RAW_LENGTH = 8_000;

export interface Arrival {
  /** The turn whose question the customer had seen. */
  readonly seenTurn: number;
  readonly latestTurn: number;
  /** Turns that were delivered before this message but written after it, where a channel can tell. */
  readonly precedes?: readonly number[];
}

/** An input that is ready to be applied to its session, however that has changed since. */
export interface PendingTurn {
  readonly messageId: string;
  readonly input: TurnInput;
  readonly began: Date;
  model?: IntakeResult["model"];
  /** The field of the question that the customer had seen. */
  readonly asked?: string;
  readonly arrival?: Arrival;
  readonly work?: StaffTurnRequest["work"];
  /** False if a session that has changed no longer needs this turn. */
  readonly isOwed?: (session: Session) => boolean;
  /** Throws if the sender may no longer write to a session that has changed. */
  readonly authorize?: (session: Session) => Promise<void>;
}

/** The signed turn that follows `last`. A session's first turn has no `last`, and no `messageId`. */
export function recordTurn(
  { secret, release, now }: { secret: string; release: string; now: () => Date },
  { head, last }: { head: SessionHead; last?: StoredTurn },
  { messageId, input, began, model, asked, work }: Omit<PendingTurn, "messageId"> & { messageId?: string },
  { context, event, stepped, overtaken }: { context: Context; event: Event; stepped: Stepped; overtaken?: Overtaken },
): StoredTurn {
  const { state } = stepped;
  const read = model?.read;
  const at = now();
  const turn: UnsignedTurn = {
    message_id: messageId ?? null,
    turn: last ? last.turn + 1 : 0,
    at: at.toISOString(),
    input,
    asked,
    model: read && {
      reading: read.reading,
      raw: read.raw?.slice(0, RAW_LENGTH) ?? null,
      prompt_hash: read.prompt?.hash ?? null,
    },
    overtaken,
    rules: stepped.rules,
    resumed_from: last && last.rules !== ENGINE_VERSION ? head.snapshot : undefined,
    snapshot_hash: hashOfSnapshot(stepped.snapshot),
    shelf: stepped.shelf,
    timing: context.timing,
    later_feedback: stepped.later_feedback,
    live_version: context.live.id === context.version.id ? undefined : context.live.id,
    trial_version: context.trial?.id,
    changes: Object.entries(difference(head.snapshot.facts, state.facts)).map(([field, value]) => ({
      field,
      value,
      source: sourceOf(context, event, field),
    })),
    messages: stepped.messages,
    question: stepped.question,
    offers: stepped.offers,
    status: state.status,
    result: state.result,
    handoff_reason: state.handoff_reason,
    effects: stepped.effects,
    envelope: {
      session_id: head.id,
      current_node: state.current_node,
      route: stepped.route,
      product_ids: state.product_ids,
      flow_version: state.flow_version,
      release,
      model_id: model?.id ?? null,
      prompt_version: read?.prompt?.version ?? null,
      llm_calls: read?.calls ?? 0,
      tokens: read?.tokens ?? { input: 0, output: 0 },
      latency_ms: at.getTime() - began.getTime(),
      errors: read?.errors ?? [],
      trace_id: traceId(),
      ...work,
    },
  };
  const hasCart = mayFillCart(context, state.product_ids);
  return signTurn(secret, last?.mac ?? chainRoot(head), withRefs(secret, head, turn, hasCart));
}

/** The source `rule` is no safety rule: it is a change made by `depends_on`, `back` or `restart`. */
function sourceOf({ version }: Context, event: Event, field: string): StoredTurn["changes"][number]["source"] {
  const node =
    event.type === "result" && Object.hasOwn(event.result.facts, field) && version.flow.nodes.get(event.result.node);
  if (node && isTask(node)) return node.kind;
  if ("answers" in event && Object.hasOwn(event.answers, field)) return "button";
  const read = "reading" in event && event.reading?.updates.some((update) => update.field === field && update.certain);
  return read ? "model" : "rule";
}
