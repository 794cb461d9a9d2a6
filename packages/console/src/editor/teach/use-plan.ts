import { useEffect, useState } from "react";
import type { TeachPlan } from "#protocol";
import { api, useLanguage, useTenant } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";

const PAUSE_MS = 400;

/** What the draft's examples lack. While `paused` it stays as it was, since teaching changes the draft at every step. */
export function usePlan(paused: boolean) {
  const { base } = useTenant();
  const language = useLanguage();
  const { sources } = useDraft();
  const [{ data, error }, setRead] = useState<{ data?: TeachPlan; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt asks again
  useEffect(() => {
    if (paused) return;
    const life = new AbortController();
    const read = () =>
      api<TeachPlan>("POST", `${base}/draft/teach/plan`, { sources, language }, life.signal).then(
        (plan) => setRead({ data: plan }),
        (failure) => life.signal.aborted || setRead({ error: failure }),
      );
    const timer = setTimeout(read, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      life.abort();
    };
  }, [base, sources, language, paused, attempt]);

  return { data, error, mutate: () => setAttempt(attempt + 1) };
}
