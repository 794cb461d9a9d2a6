import { createContext, use, useMemo } from "react";
import type { Analytics } from "#protocol";
import { useApi, useTenant } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";
import { type Problem, useProblems } from "../editing/problems.ts";
import { GUARDS, keyOf, START } from "./cards.ts";
import { pairOf } from "./geometry.ts";

/** What is drawn over the flow, by the key of a card or by the pair of a line. `path` is the preview's. */
export function useOwnMarks(path: readonly string[] | undefined) {
  const { base } = useTenant();
  const isLive = useDraft().base.version !== null;
  const { data } = useApi<Analytics>(isLive ? `${base}/analytics` : null, { revalidateOnFocus: false });
  const { problems } = useProblems();
  return useMemo(() => {
    const walked = path?.map(keyOf) ?? [];
    const found = new Map<string, Problem[]>();
    for (const problem of problems) {
      const key = problem.step !== undefined ? keyOf(problem.step) : problem.path[1] === "guards" ? GUARDS : undefined;
      if (key) found.set(key, [...(found.get(key) ?? []), problem]);
    }
    const traffic = new Map(data?.traffic.map(({ from, to, sessions }) => [pairOf(keyOf(from), keyOf(to)), sessions]));
    return {
      problems: found,
      lit: new Set(walked.flatMap((key, at) => [key, pairOf(walked[at - 1] ?? START, key)])),
      traffic,
      busiest: Math.max(1, ...traffic.values()),
      dropped: new Map(data?.drop_off.map(({ node, reached, dropped }) => [keyOf(node), dropped / (reached || 1)])),
    };
  }, [path, problems, data]);
}

export interface Marks extends ReturnType<typeof useOwnMarks> {
  /** The card that is open, or that the keyboard is on. */
  readonly current: string;
  readonly isOpen: boolean;
  open(key: string): void;
}

export const MarksContext = createContext<Marks>(null as never);
export const useMarks = () => use(MarksContext);
