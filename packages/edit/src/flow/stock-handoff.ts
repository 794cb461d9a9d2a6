import { type Dict, dictOf, flagOf, same } from "../data.ts";
import { languagesOf, nodesOf, type Project } from "../project.ts";
import { renamed } from "./references.ts";
import { shownIn, stockIn } from "./texts.ts";
import { allWaysOf, type Way } from "./ways.ts";

export const DEFAULT_REASON = "needs_a_person";

/** The hand-off that the editor makes for answers that have no better place yet. */
export const isStockHandoff = (node: Dict) => node.get("handoff") === DEFAULT_REASON && !flagOf(node.get("urgent"));

/** A guard's way is never such a stopgap. */
export const leadsToStockHandoff = (project: Project, { kind, to = "" }: Way) =>
  kind !== "guard" && isStockHandoff(dictOf(nodesOf(project).get(to)?.data));

/** Whether staff have written nothing of their own in it. */
function isUntouched(project: Project, node: Dict): boolean {
  const [language] = languagesOf(project);
  const keys = [...node.keys()].filter((key) => key !== "collect");
  return same(keys, ["handoff", "label"]) && shownIn(node.get("label"), language) === stockIn("person", language);
}

/** The editor makes the stock hand-off unasked, so it also takes it away once an edit leaves nothing leading to it. */
export function withoutStrayHandoff(project: Project): Project {
  const made = [...nodesOf(project)].filter(([, { data }]) => isStockHandoff(data) && isUntouched(project, data));
  if (made.length === 0) return project;
  const targets = new Set(allWaysOf(project).map(({ to }) => to));
  const stray = made.map(([id]) => id).filter((id) => !targets.has(id));
  return stray.length === 0 ? project : renamed(project, { node: (id) => (stray.includes(id) ? undefined : id) });
}
