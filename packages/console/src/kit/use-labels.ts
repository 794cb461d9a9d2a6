import type { Labels } from "#protocol";
import { withQuery } from "./api.ts";
import { labelFor, useLanguage } from "./language.ts";
import { useTenant } from "./tenant.ts";
import { useApi } from "./use-api.ts";

const NONE: Labels = { nodes: {}, reasons: {}, faqs: {} };

export function useLabels(): Labels {
  const path = withQuery(`${useTenant().base}/labels`, { language: useLanguage() });
  // Every row of a list calls this hook.
  return useApi<Labels>(path, { dedupingInterval: 30_000 }).data ?? NONE;
}

/** A step's label in the live flow, or its id if that flow no longer has it. */
export function useNodeLabel() {
  const { nodes } = useLabels();
  return (node: string) => labelFor(nodes, node);
}
