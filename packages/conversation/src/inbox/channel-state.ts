import { CHANNELS, dialledFormOf } from "#channel";
import type { TenantSettings } from "#flow";
import { type ChannelName, type ChannelState, DeliveryStatus, type StoredTurn, type Thread } from "#protocol";

/** The prefix of a channel's message ids. A client's own id holds no line break, so it cannot pass for one. */
export const CHANNEL_MESSAGE = "channel\n";

/** A customer who goes on in a browser, by a mailed link, is answered there. */
export const isForChannel = ({ turn, input, message_id, messages }: StoredTurn) =>
  messages.length > 0 && (turn === 0 || input.staff !== undefined || message_id?.startsWith(CHANNEL_MESSAGE) === true);

/** Stands for the member of staff when the shop answers from the provider's own app. */
export const appOf = ({ title }: { title: string }) => `${title} Business`;

export const isApp = (name: string) => Object.values(CHANNELS).some((channel) => appOf(channel) === name);

/** Whether it records what the shop has already sent by itself, from the provider's own app. */
export const isEcho = (turn: StoredTurn | undefined) =>
  turn?.message_id?.startsWith(`staff\n${CHANNEL_MESSAGE}`) === true;

function turnsDeleted(turns: readonly StoredTurn[], { deleted = [], written = [] }: Thread): number[] {
  const inBursts = written.filter(({ parts }) => parts?.some(({ id }) => deleted.includes(id))).map(({ turn }) => turn);
  const isDeleted = ({ turn, message_id }: StoredTurn) =>
    inBursts.includes(turn) || deleted.some((id) => message_id?.endsWith(CHANNEL_MESSAGE + id));
  return turns.filter(isDeleted).map(({ turn }) => turn);
}

const WORST_FIRST = ["failed", "waiting", ...DeliveryStatus.options] as const;

export function channelStateOf(
  { channels }: TenantSettings,
  channel: ChannelName,
  turns: readonly StoredTurn[],
  thread: Thread,
  now: Date,
): ChannelState {
  const { address, wrote_at, closed, invited, invitation, retry, next, sent } = thread;
  const until = wrote_at + CHANNELS[channel].windowMs;
  const isOpen = !closed && until > now.getTime();
  const waiting = { state: "waiting", cause: isOpen ? retry?.cause : "window_closed" } as const;
  // A reminder's template may stand for a turn that says nothing.
  const wasToSend = (it: StoredTurn) => isForChannel(it) || sent.some(({ turn }) => turn === it.turn);
  return {
    phone: address.phone ? dialledFormOf(address.phone) : null,
    open_until: isOpen ? new Date(until).toISOString() : null,
    stopped: thread.stopped?.by,
    deleted: thread.deleted && turnsDeleted(turns, thread),
    template: channels[channel]?.template ? (invited ?? "ready") : "none",
    template_cause: invited === "failed" ? invitation?.cause : undefined,
    turns: turns.filter(wasToSend).flatMap(({ turn }) => {
      const own = sent.filter((each) => each.turn === turn);
      const states = [...own.map((each) => (each.again ? waiting : each)), ...(turn >= next ? [waiting] : [])];
      const [worst] = states.sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state));
      return worst ? { turn, state: worst.state, cause: worst.cause } : [];
    }),
  };
}

/** Marks what has failed for good to go again: one turn's messages, or all. A failed template goes again too. */
export function withFailedRequeued(thread: Thread, turn?: number): Thread {
  const sent = thread.sent.map((each) =>
    each.state === "failed" && !each.again && each.turn === (turn ?? each.turn)
      ? { ...each, again: true, cause: undefined, returns: undefined }
      : each,
  );
  return { ...thread, sent, invited: thread.invited === "failed" ? undefined : thread.invited };
}
