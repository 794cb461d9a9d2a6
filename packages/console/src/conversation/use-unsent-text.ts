import { useEffect, useEffectEvent, useRef } from "react";
import { newMessageId, toast, useFormAction, useStoredState, useTenant } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";

/** What has waited for longer may no longer be what its writer would say, so it goes only at a press. */
const FRESH_MS = 10 * 60_000;

/** It keeps its id through every attempt, so the server stores it once. */
interface Outgoing {
  readonly message_id: string;
  readonly text: string;
  /** The last turn that was on the screen. */
  readonly after: number;
  readonly at?: number;
}

interface Unsent {
  /** What is in the box. */
  readonly text: string;
  /** Oldest first. Each goes only once the one before it has arrived. */
  readonly queue?: readonly Outgoing[];
  /** One that failed and is back in the box. It may have arrived, so sending the same words again reuses its id. */
  readonly attempt?: Outgoing;
}

export type UnsentText = ReturnType<typeof useUnsentText>;

/** Replies or notes, from their first letter until the conversation has them. */
export function useUnsentText(route: "replies" | "notes") {
  const t = useConversationStrings();
  const { me } = useTenant();
  const { session, post } = useSession();
  const [{ text, queue = [] }, set] = useStoredState<Unsent>(route, { text: "" });
  const isShown = useRef(false);

  /** Reads the queue as it is stored now, which another tab may have changed, and gives its first. */
  function firstAfter(arrived?: Outgoing): Outgoing | undefined {
    let rest: Outgoing[] = [];
    set((now) => {
      rest = (now.queue ?? []).filter(({ message_id }) => message_id !== arrived?.message_id);
      return { ...now, queue: rest.length > 0 ? rest : undefined };
    });
    return rest[0];
  }

  // It goes on after its writer has left for another page.
  const sending = useFormAction(async () => {
    for (let next = firstAfter(); next; next = firstAfter(next)) {
      const { message_id, text, after } = next;
      await post(route, { message_id, text, after: route === "notes" ? undefined : after }).catch((error) => {
        if (!isShown.current) toast(t.queue.leftBehind, "danger");
        throw error;
      });
    }
  });

  // The server may have the first although its answer was lost. Asking again settles that.
  const [first] = queue;
  const mayHaveArrived = session.turns.some(({ turn, input: { staff } }) => {
    const words = route === "notes" ? staff?.note : staff?.text;
    return first && turn > first.after && staff?.by === me && words?.trim() === first.text.trim();
  });
  const resume = useEffectEvent(() => {
    if (first && (mayHaveArrived || Date.now() - (first.at ?? 0) < FRESH_MS)) sending.run();
  });
  useEffect(() => {
    if (mayHaveArrived) resume();
  }, [mayHaveArrived]);
  useEffect(() => {
    isShown.current = true;
    resume();
    return () => {
      isShown.current = false;
    };
  }, []);

  return {
    text,
    queue,
    isSending: sending.busy,
    error: queue.length > 0 ? sending.error : undefined,
    setText: (text: string) => set((now) => ({ ...now, text, attempt: text ? now.attempt : undefined })),
    /** Puts the box at the end of the queue, and sends all of that. */
    send(): void {
      set((now) => {
        const { text, queue = [], attempt } = now;
        if (text.trim() === "") return now;
        const added = attempt?.text === text ? attempt : { message_id: newMessageId(), text, after: session.turn };
        return { text: "", queue: [...queue, { ...added, at: Date.now() }] };
      });
      sending.run();
    },
    retry: () => void sending.run(),
    /** Puts all that has not gone back in the box. */
    takeBack: () =>
      set(({ text, queue = [] }) => ({
        text: [...queue.map((each) => each.text), text].filter(Boolean).join("\n"),
        attempt: queue[0],
      })),
  };
}
