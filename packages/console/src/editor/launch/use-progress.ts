import { nodesOf, rulesOf } from "#edit";
import type { SetUp } from "#protocol";
import { useStoredState } from "../../kit/index.ts";
import { FLOW } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { type EditorFinding, routeOf, useFindings } from "../editing/findings.ts";
import { useSamples } from "./samples.ts";
import type { Stage } from "./stages.ts";

/** The step in which a finding is mended. */
export function stageOf(finding: EditorFinding): Stage {
  const view = routeOf(finding)?.view;
  if (finding.rule === "unknown-product") return "flow";
  if (view === "catalogue" || view === "products") return "products";
  return view === "safety" || ["unsafe-product", "unclassified-product"].includes(finding.rule) ? "safety" : "flow";
}

/** A trial chat leaves no trace in the draft, so the browser remembers it. */
export const useWasTried = () => useStoredState("launch/tried", false);

/** Which steps are done, from the draft, the settings and the live version. */
export function useProgress(setUp: SetUp, isLive: boolean): Record<Stage, boolean> {
  const { origins, emergency_text, notifies, staff_mail } = setUp;
  const { sources } = useDraft();
  const { project, products } = useEditing();
  const { own } = useSamples();
  const [wasTried] = useWasTried();
  const failing = useFindings().findings.flatMap((finding) => (finding.severity === "error" ? stageOf(finding) : []));
  // A blank flow has one step, which hands everyone to a person.
  const isWritten = sources[FLOW] !== undefined && nodesOf(project).size > 1;
  const flow = isWritten && !failing.includes("flow");
  const isGuarded = products.size === 0 || (rulesOf(project).length > 0 && emergency_text);
  return {
    products: (isLive ? products.size : own.length) > 0 && !failing.includes("products"),
    flow,
    safety: flow && (isLive || isGuarded) && !failing.includes("safety"),
    trial: flow && (isLive || wasTried),
    // No setting makes up for a server that has no mail.
    settings: origins.length > 0 && (notifies || staff_mail === "no_server"),
    publish: isLive,
  };
}
