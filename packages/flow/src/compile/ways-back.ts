import { grouped } from "#edit";
import { type Flow, type FlowNode, givenAt, isTask, type Loop, loopsOf } from "#engine";
import { LIMITS } from "../limits.ts";
import { placeOf, type Scope } from "./scope.ts";

/** Works out what each way back forgets, and refuses one that asks nothing afresh or makes the flow too large to prove. */
export function settleWaysBack(scope: Scope, flow: Flow): undefined {
  const { report } = scope;
  const loops = loopsOf(flow.nodes);
  const added = ({ nodes, laps }: Loop) => nodes.length * laps;
  const count = loops.reduce((sum, loop) => sum + added(loop), flow.nodes.size);
  const [largest] = loops.toSorted((a, b) => added(b) - added(a))[0]?.backs ?? [];
  if (largest && count > LIMITS.nodes)
    return report.add("too-complex/ways-back", placeOf(scope, largest), { count, limit: LIMITS.nodes });

  const loopOf = new Map(loops.flatMap((loop) => loop.backs.map((edge) => [edge, loop])));
  let dependents: Map<string, string[]> | undefined;
  for (const node of flow.nodes.values()) {
    for (const edge of node.edges) {
      if (!edge.back || !flow.nodes.has(edge.back.to)) continue;
      const { to } = edge.back;
      const nodes = loopOf.get(edge)?.nodes ?? [];
      const between = nodesBetween(nodes, to, node.id);
      const about = { from: node.id, to };
      const silent = between.filter((each) => each.kind === "wait" || givenAt(flow, each).length === 0);
      if (between.length === 0) report.add("cycle/not-back", placeOf(scope, edge), about);
      else if (nodesBetween(silent, to, node.id).length > 0)
        report.add("cycle/nothing-asked", placeOf(scope, edge), about);

      const ids = new Set(between.map(({ id }) => id));
      const concluded = between.flatMap(({ edges }) => edges.filter((each) => ids.has(each.to)));
      const forgets = new Set([
        ...between.flatMap((each) => givenAt(flow, each)),
        ...concluded.flatMap(({ outcome = {} }) => Object.keys(outcome)),
      ]);
      dependents ??= dependentsIn(flow);
      for (const field of forgets) for (const other of dependents.get(field) ?? []) forgets.add(other);
      Object.assign(edge.back, { forgets: [...forgets] });
    }
  }
}

/** Those of `nodes` that lie on some way from `from` to `to` through them, both ends included. */
function nodesBetween(nodes: readonly FlowNode[], from: string, to: string): FlowNode[] {
  const links = nodes.flatMap(({ id, edges }) => edges.map((edge) => [id, edge.to] as const));
  const ahead = reachedFrom(from, links);
  const behind = reachedFrom(
    to,
    links.map(([a, b]) => [b, a]),
  );
  const between = nodes.filter(({ id }) => ahead.has(id) && behind.has(id));
  return [from, to].every((end) => between.some(({ id }) => id === end)) ? between : [];
}

function reachedFrom(start: string, links: readonly (readonly [string, string])[]): Set<string> {
  const next = grouped(links);
  const reached = new Set([start]);
  for (const id of reached) for (const other of next.get(id) ?? []) reached.add(other);
  return reached;
}

/** For each field, the fields that are forgotten when it changes. */
const dependentsIn = ({ fields, nodes }: Flow) =>
  grouped([
    ...[...fields.values()].flatMap(({ name, dependsOn }) => dependsOn.map((parent) => [parent, name] as const)),
    ...[...nodes.values()]
      .filter(isTask)
      .flatMap(({ inputs, fills }) => inputs.flatMap((input) => fills.map((field) => [input, field] as const))),
  ]);
