import type { Labels } from "#protocol";
import { withQuery } from "./api.ts";
import { useLanguage, wordsFor } from "./language.ts";
import { useTenant } from "./tenant.ts";
import { useApi } from "./use-api.ts";

const NONE: Labels = { nodes: {}, reasons: {} };

export function useLabels(): Labels {
  const path = withQuery(`${useTenant().base}/labels`, { language: useLanguage() });
  // Every row of a list asks.
  return useApi<Labels>(path, { dedupingInterval: 30_000 }).data ?? NONE;
}

/** By the live flow's labels. A step that it no longer has shows its id. */
export function useNodeWords() {
  const { nodes } = useLabels();
  return (node: string) => wordsFor(nodes, node);
}
