import {
  type Flow,
  fitAt,
  identifiedFields,
  type ProofFault,
  prove,
  TooComplex,
  unfoundedEdges,
  withServed,
} from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";
import { reportFault } from "./report-fault.ts";

/** A counterexample is as long as its path, so thousands of them in a long flow would be a report nobody can open. */
const MOST_PATH_NODES = 200_000;

export function proofs(written: Flow, scope: Scope): void {
  const flow = withServed(written, scope.products ?? new Map());
  for (const node of [...flow.nodes.values()].filter(fitAt)) {
    const at = placeOf(scope, written.nodes.get(node.id) ?? node);
    scope.places.set(node, at);
    if ("selector" in node && !node.selector?.serves) scope.report.add("unproved/fit", at, { node: node.id });
  }
  let room = MOST_PATH_NODES;
  try {
    for (const fault of prove(flow)) {
      if (!("counterexample" in fault)) warn(fault, scope);
      else if (room > 0) {
        const counterexample = fault.counterexample();
        reportFault(flow, scope, fault, counterexample);
        room -= counterexample?.path.length ?? 0;
      }
    }
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    const start = flow.nodes.get(flow.start);
    if (start) scope.report.add("too-complex/proof", placeOf(scope, start));
  }
}

function warn(fault: Exclude<ProofFault, { counterexample: unknown }>, scope: Scope) {
  const { report } = scope;
  if (fault.kind === "unreachable-node") {
    report.add("unreachable-node/node", placeOf(scope, fault.node), { node: fault.node.id });
  } else if (fault.kind === "shadowed-guard") {
    report.add("shadowed-edge/guard", placeOf(scope, fault.guard));
  } else if (!scope.nextEdges.has(fault.edge)) {
    report.add("shadowed-edge/edge", placeOf(scope, fault.edge));
  }
}

/** An edge that treats "nothing was found out" as "nothing is wrong". */
export function unfoundedConclusions(flow: Flow, scope: Scope): void {
  try {
    for (const { edge, field } of unfoundedEdges(flow)) {
      const code = identifiedFields(flow).has(field) ? "unfounded-conclusion/table" : "unfounded-conclusion/edge";
      scope.report.add(code, placeOf(scope, edge), { field, to: edge.to });
    }
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    // A flow that `proofs` can prove is not refused for the sake of a warning.
    const start = flow.nodes.get(flow.start);
    if (start) scope.report.add("unfounded-conclusion/unproved", placeOf(scope, start));
  }
}
