import { grouped } from "../grouped.ts";
import { nodesOf, type Project } from "../project.ts";
import { stepKindOf } from "./kinds.ts";
import { allWaysOf } from "./ways.ts";

const ASKING = ["ask", "confirm", "try", "identify"];

/** The steps before a node that ask something, the nearest first. A way back may lead to any of them. */
export function questionsBefore(project: Project, id: string): string[] {
  const sources = grouped(allWaysOf(project).flatMap(({ from, to, laps }) => (from && !laps ? [[to, from]] : [])));
  const earlier = new Set([id]);
  for (const each of earlier) for (const from of sources.get(each) ?? []) earlier.add(from);
  return [...earlier]
    .slice(1)
    .filter((each) => ASKING.includes(stepKindOf(nodesOf(project).get(each)?.data ?? new Map())));
}
