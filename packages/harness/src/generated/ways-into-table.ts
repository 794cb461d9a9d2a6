import {
  type Flow,
  factOf,
  fieldsIn,
  fitOf,
  givenAt,
  type IdentifyNode,
  MONTH,
  nodeOf,
  type Path,
  rowAnswers,
  signsAt,
  TRAIL,
  UNSURE,
  walk,
} from "#engine";
import type { Facts } from "#protocol";
import { pickFacts } from "./script.ts";

/** What a conversation knows when it gets to a table. */
export type WayIn = Pick<Path, "facts" | "laps">;

/** A row that none identifies is played on them all. */
const MOST_WAYS_IN = 20;

/** The beginnings of the paths through a table that differ in what they tell it. Those that tell it least come first. */
export function waysInto(flow: Flow, node: IdentifyNode, paths: readonly Path[]): WayIn[] {
  const guarded = flow.guards.flatMap(({ when }) => fieldsIn(when));
  const signs = signsAt(node);
  const bySigns = new Map<string, WayIn>();
  const through = paths.filter(({ nodes }) => nodes.includes(node.id));
  for (const { nodes, facts: all, laps, guard } of through.sort((a, b) => lapsOf(a) - lapsOf(b))) {
    const earlier = nodes.slice(0, nodes.lastIndexOf(node.id)).filter((id) => id !== node.id);
    const known = earlier.flatMap((id) => {
      const step = nodeOf(flow, id);
      return [...givenAt(flow, step), ...step.edges.flatMap(({ when }) => fieldsIn(when))];
    });
    const needed = guard === null ? guarded.filter((name) => !signs.includes(name)) : guarded;
    const facts = pickFacts(all, [TRAIL, MONTH.name, ...needed, ...known]);
    const { values, identified } = walk(flow, facts);
    const key = JSON.stringify(pickFacts(values, signs));
    if (identified?.has(node.id) && !bySigns.has(key)) bySigns.set(key, { facts, laps });
  }
  const byBrevity = [...bySigns].sort(([a], [b]) => a.length - b.length);
  return byBrevity.slice(0, MOST_WAYS_IN).map(([, wayIn]) => wayIn);
}

const lapsOf = ({ laps }: Path) => laps?.length ?? 0;

/** With the earlier answers that this row's customer would give. Undefined if those never lead to the table. */
export function suitedTo(flow: Flow, node: IdentifyNode, wayIn: WayIn, candidate: string): WayIn | undefined {
  const { candidates, signs } = node.table;
  const leadsThere = (facts: Facts) => walk(flow, facts).identified?.has(node.id);
  let { facts } = wayIn;
  for (const sign of signs) {
    const { name } = sign.field;
    if (factOf(facts, name) === undefined && !sign.field.supplied) continue;
    facts =
      rowAnswers(node, sign, candidate)
        .map((value) => ({ ...facts, [name]: value }))
        .find(leadsThere) ?? facts;
  }
  const { values } = walk(flow, facts);
  const row = candidates.indexOf(candidate);
  const isAgainst = signs.some(({ field, cells }) => {
    const value = factOf(values, field.name) ?? UNSURE;
    return value !== UNSURE && fitOf(cells[row] ?? [], value) === "against";
  });
  return isAgainst ? undefined : { ...wayIn, facts };
}
