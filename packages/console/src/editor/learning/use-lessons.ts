import useSWR from "swr";
import type { Learned, LearnRequest } from "#protocol";
import { api, useAction, useTenant } from "../../kit/index.ts";
import { CASES, EXAMPLES, type Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";

export type Lesson = Omit<LearnRequest, "sources">;

const filesOf = (sources: Sources) => ({ [EXAMPLES]: sources[EXAMPLES], [CASES]: sources[CASES] });

/** The messages that the draft holds as examples and as cases, and the way to add one. */
export function useLessons() {
  const path = `${useTenant().base}/draft/learn`;
  const { sources, store } = useDraft();
  const post = (body: LearnRequest) => api<Learned>("POST", path, body);
  const held = useSWR([path, filesOf(sources)], ([, files]) => post({ sources: files }), { keepPreviousData: true });

  async function add(lesson: Lesson): Promise<void> {
    const sent = filesOf(store.current().sources);
    const { changes } = await post({ sources: sent, ...lesson });
    const now = store.current().sources;
    // Another tab may have added its own meanwhile.
    if (now[EXAMPLES] !== sent[EXAMPLES] || now[CASES] !== sent[CASES]) return add(lesson);
    store.change(changes);
  }
  return { held: held.data, adding: useAction(add) };
}
