import type { Edge, FlowNode } from "./flow.ts";

/** Nodes that can all be reached from one another. */
export interface Loop {
  readonly nodes: readonly FlowNode[];
  readonly backs: readonly Edge[];
  /** How often a walk can be led back in it. */
  readonly laps: number;
}

type Nodes = ReadonlyMap<string, FlowNode>;

const targetsOf = ({ edges }: FlowNode) => edges.flatMap(({ to, back }) => (back ? [to, back.to] : [to]));

/** The strongly connected parts that hold a way back, by Kosaraju's two searches. */
export function loopsOf(nodes: Nodes): Loop[] {
  if (![...nodes.values()].some(({ edges }) => edges.some(({ back }) => back))) return [];
  const sources = new Map([...nodes.keys()].map((id): [string, string[]] => [id, []]));
  for (const node of nodes.values()) for (const to of targetsOf(node)) sources.get(to)?.push(node.id);

  const placed = new Set<string>();
  return finishOrder(nodes)
    .reverse()
    .flatMap((root) => {
      if (placed.has(root)) return [];
      const ids = new Set([root]);
      for (const id of ids) {
        placed.add(id);
        for (const source of sources.get(id) ?? []) if (!placed.has(source)) ids.add(source);
      }
      const members = [...ids].flatMap((id) => nodes.get(id) ?? []);
      const backs = members.flatMap(({ edges }) => edges.filter(({ back }) => back && ids.has(back.to)));
      const laps = backs.reduce((sum, { back }) => sum + (back?.atMost ?? 0), 0);
      return laps > 0 ? [{ nodes: members, backs, laps }] : [];
    });
}

function finishOrder(nodes: Nodes): string[] {
  const [seen, finished] = [new Set<string>(), [] as string[]];
  const stack: { id?: string; rest: string[] }[] = [{ rest: [...nodes.keys()] }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const id = top.rest.pop();
    const node = id === undefined || seen.has(id) ? undefined : nodes.get(id);
    if (node) {
      seen.add(node.id);
      stack.push({ id, rest: targetsOf(node) });
    } else if (id === undefined && stack.pop() && top.id !== undefined) finished.push(top.id);
  }
  return finished;
}
