import { useState } from "react";
import type {
  ChannelName,
  DraftFinding,
  Message,
  OutboundMessage,
  PreviewRequest,
  PreviewTurn,
  ToldBreach,
} from "#protocol";
import { api, useFormAction, useLanguage, useTenant } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";

export type Input = Pick<PreviewRequest, "text" | "answers" | "action" | "resolve" | "skip" | "tap">;

interface Shown {
  readonly rule: string;
  readonly text: string;
  /** The draft that had this fault. */
  readonly of: Sources;
}

interface Conversation {
  readonly messages: readonly Message[];
  readonly turn?: PreviewTurn;
  readonly channel?: ChannelName;
  /** Default: the present one. */
  readonly month?: number;
  /** With `channel`, the conversation as that channel shows it. A plain string is the customer's. */
  readonly sent: readonly (OutboundMessage | string)[];
  readonly shows?: Shown;
}

/** A conversation that only this page holds. Each turn runs on the draft as it is at that moment. */
export function usePreview() {
  const { base } = useTenant();
  const { store, sources } = useDraft();
  const own = useLanguage();
  const [chat, setChat] = useState<Conversation>({ messages: [], sent: [] });
  const language = chat.turn?.snapshot.language ?? own;
  const { run, busy, error } = useFormAction(
    async (request: Omit<PreviewRequest, "sources">, shows?: Shown, done?: () => void, tapped?: string) => {
      const turn = await api<PreviewTurn>("POST", `${base}/preview`, { sources: store.current().sources, ...request });
      const words = tapped ?? request.text;
      const before = request.snapshot ? chat : { messages: [], sent: [] };
      const sent = [...before.sent, ...(words ? [words] : []), ...(turn.on_channel?.messages ?? [])];
      setChat({
        turn,
        shows,
        sent,
        channel: request.channel,
        month: request.month,
        messages: [...before.messages, ...turn.messages],
      });
      done?.();
    },
  );
  return {
    ...chat,
    shows: chat.shows?.of === sources ? chat.shows : undefined,
    language,
    busy,
    error,
    start: (how: Pick<PreviewRequest, "language" | "channel" | "month"> = {}) =>
      run({ language, channel: chat.channel, month: chat.month, ...how }),
    /** `words` are those of the button that was tapped. */
    send(input: Input, done?: () => void, words?: string) {
      const { turn, channel, month } = chat;
      return run(
        { snapshot: turn?.snapshot, channel, month, ticked: turn?.on_channel?.ticked, ...input },
        undefined,
        done,
        words,
      );
    },
    play: ({ rule, counterexample }: DraftFinding, text: string) =>
      run({ language, play: counterexample }, { rule, text, of: sources }),
    playBreach: ({ kind, events, story }: ToldBreach) =>
      run({ language: own, events }, { rule: kind, text: story[own].at(-1) ?? "", of: sources }),
  };
}

export type Preview = ReturnType<typeof usePreview>;
