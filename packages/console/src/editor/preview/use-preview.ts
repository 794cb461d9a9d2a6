import { useState } from "react";
import type { DraftFinding, Message, PreviewRequest, PreviewTurn } from "#protocol";
import { api, useAction, useLanguage, useTenant } from "../../kit/index.ts";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";

export type Input = Pick<PreviewRequest, "text" | "answers" | "action" | "resolve">;

interface Shown {
  readonly rule: string;
  readonly text: string;
  /** The draft that it was true of. */
  readonly of: Sources;
}

interface Conversation {
  readonly messages: readonly Message[];
  readonly turn?: PreviewTurn;
  /** The finding whose counterexample was played. */
  readonly shows?: Shown | undefined;
}

/** A conversation that only this page holds. Each turn runs on the draft as it is at that moment. */
export function usePreview() {
  const { base } = useTenant();
  const { store, sources } = useDraft();
  const own = useLanguage();
  const [chat, setChat] = useState<Conversation>({ messages: [] });
  const language = chat.turn?.snapshot.language ?? own;
  const { run, busy, error } = useAction(
    async (request: Omit<PreviewRequest, "sources">, shows?: Shown, done?: () => void) => {
      const turn = await api<PreviewTurn>("POST", `${base}/preview`, { sources: store.current().sources, ...request });
      setChat({ turn, shows, messages: [...(request.snapshot ? chat.messages : []), ...turn.messages] });
      done?.();
    },
    { inline: true },
  );
  return {
    ...chat,
    shows: chat.shows?.of === sources ? chat.shows : undefined,
    language,
    busy,
    error,
    start: (wanted = language) => run({ language: wanted }),
    send: (input: Input, done?: () => void) => run({ snapshot: chat.turn?.snapshot, ...input }, undefined, done),
    play: ({ rule, counterexample }: DraftFinding, text: string) =>
      run({ language, play: counterexample }, { rule, text, of: sources }),
  };
}

export type Preview = ReturnType<typeof usePreview>;
