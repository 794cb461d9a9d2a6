import type { Version } from "#engine";
import type { Language } from "#findings";
import { yieldToEventLoop } from "#pool";
import type { ExplorerEvent, Message, Snapshot, Turn } from "#protocol";
import { describer } from "./describe.ts";
import { InMemoryChat } from "./in-memory-chat.ts";

/**
 * Plays a sequence, and returns the chat as it looks when reopened at the end, with a line that describes each event.
 * The chat is in `language`, and those lines are in `narration`.
 */
export async function playEvents(
  tenant: string,
  version: Version,
  events: readonly ExplorerEvent[],
  { language, narration }: { language: string; narration: Language },
): Promise<Turn & { snapshot: Snapshot }> {
  const chat = new InMemoryChat(tenant, version);
  const { describeEvent } = describer(version, narration);
  let state = (await chat.start(language)).after;
  let count = state.turn.messages.length;
  /** For each event, the index of its first message. */
  const starts: number[] = [];
  /** The indexes of the customer's placeholder words, which the descriptions replace. */
  const placeholders = new Set<number>();
  for (const event of [...events, { type: "reopen" } as const]) {
    await yieldToEventLoop();
    // A chat that begins anew has none of the messages before it.
    if (event.type === "opening") {
      count = 0;
      starts.fill(0);
      placeholders.clear();
    }
    starts.push(count);
    for (const result of await chat.play(state, event)) {
      if (result.answer && result.event.type === "write") placeholders.add(count);
      count += result.answer?.messages.length ?? 0;
      state = result.after;
    }
  }
  // What the final reopening adds goes with the last event.
  starts.pop();
  const between = (from = 0, to?: number) =>
    state.turn.messages.slice(from, to).filter((_, n) => !placeholders.has(from + n));
  const described = events.flatMap((event, at): Message[] => [
    { role: "bot", kind: "notice", code: "narration", text: describeEvent(event) },
    ...between(starts[at], starts[at + 1]),
  ]);
  return { ...state.turn, messages: [...between(0, starts[0]), ...described], snapshot: state.session.head.snapshot };
}
