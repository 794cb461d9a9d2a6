import { type Fault, type Flow, factOf, fieldsOf, localize, prove, TooComplex, walk } from "#engine";
import type { Value } from "#protocol";
import { placeOf, type Scope } from "../compile/scope.ts";
import { quote } from "../report.ts";

/** A counterexample is as long as its path, so thousands of them in a long flow would be a report nobody can open. */
const MOST_PATH_NODES = 200_000;

export function proofs(flow: Flow, scope: Scope): void {
  let room = MOST_PATH_NODES;
  try {
    for (const fault of prove(flow)) {
      if (!("counterexample" in fault)) warn(fault, scope);
      else if (room > 0) room -= reportError(flow, fault, scope);
    }
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    const start = flow.nodes.get(flow.start);
    const message = "This flow combines too many answers at once to be proved, so it may hide a fault.";
    const hint = "Test fewer fields in one condition, or sum earlier answers up in an outcome.";
    if (start) scope.report.add("too-complex", placeOf(scope, start), message, hint);
  }
}

/** Gives the length of the counterexample. */
function reportError(flow: Flow, fault: Extract<Fault, { counterexample: unknown }>, scope: Scope): number {
  const { node } = fault;
  const counterexample = fault.counterexample();
  const { facts } = counterexample;
  const say = (fields: readonly string[], view = facts) =>
    [...new Set(fields)]
      .slice(0, 6)
      .map((name) => inWords(name, factOf(view, name)))
      .join(" and ");

  if (fault.kind === "dead-end") {
    const tested = say(
      node.edges.flatMap(({ when }) => (when ? fieldsOf(when) : [])),
      { ...facts, ...walk(flow, facts).outcomes },
    );
    const message = `No edge of ${quote(node.id)} matches when ${tested}.`;
    scope.report.add(
      "dead-end",
      placeOf(scope, node),
      message,
      "Add an edge for that, or one with otherwise: true.",
      counterexample,
    );
  } else {
    const { product, rule } = fault;
    const line = placeOf(scope, rule).line;
    const message = `${quote(product)} can be recommended when ${say(fieldsOf(rule.onlyIf))}, against the safety rule on line ${line}.`;
    const because = rule.because ? `${localize(rule.because, flow.languages[0])} ` : "";
    const hint = `${because}Ask first, and send every other answer elsewhere, "I don't know" too.`;
    scope.report.add("unsafe-product", placeOf(scope, node), message, hint, counterexample);
  }
  return counterexample.path.length;
}

function warn(fault: Exclude<Fault, { counterexample: unknown }>, scope: Scope): void {
  const { report } = scope;
  if (fault.kind === "unreachable-node") {
    report.add(
      fault.kind,
      placeOf(scope, fault.node),
      `No answers lead to ${quote(fault.node.id)}.`,
      "Link to it, or remove it.",
    );
  } else if (fault.kind === "shadowed-guard") {
    report.add(
      "shadowed-edge",
      placeOf(scope, fault.guard),
      "This guard never acts.",
      "An earlier one always wins, or it cannot hold.",
    );
  } else if (!scope.nextEdges.has(fault.edge)) {
    const hint = "An earlier edge or a guard always wins, or it cannot hold here.";
    report.add(fault.kind, placeOf(scope, fault.edge), "No answers take this edge.", hint);
  }
}

function inWords(field: string, value: Value | undefined): string {
  if (value === undefined) return `${field} is not known`;
  return `${field} is ${typeof value === "object" ? `[${value.join(", ")}]` : value}`;
}
