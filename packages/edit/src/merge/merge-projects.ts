import { same, sizeOf } from "../data.ts";
import { append } from "../flow/steps.ts";
import { flowFilesOf, includesOf, MAIN, type Project } from "../project.ts";
import { withoutUnnamedTables } from "../signs/table.ts";
import { alignFiles } from "./align-names.ts";
import { mergeParts } from "./merge-parts.ts";
import { settleRemovals } from "./removals.ts";
import { repairGraph } from "./repair-graph.ts";
import type { Resolver, Three } from "./sides.ts";

/** One flow from two drafts whose names are aligned. What is asked may depend on the answers before it. */
export function mergeProjects(projects: Three<Project>, ask: Resolver): Project {
  if (same(projects.mine, projects.base) || same(projects.mine, projects.theirs)) return projects.theirs;
  if (same(projects.theirs, projects.base)) return projects.mine;
  const drafts = alignFiles(projects);
  const merged = withoutUnnamedTables(repairGraph(mergeParts(settleRemovals(drafts, ask), ask), drafts, ask));
  // A step that was kept may be in a file that the other side took out of the flow.
  const included = [MAIN, ...flowFilesOf(merged).flatMap((file) => includesOf(merged.get(file)))];
  return flowFilesOf(merged)
    .filter((file) => !included.includes(file) && sizeOf(merged.get(file)))
    .reduce((project, file) => append(project, [MAIN, "include"], file), merged);
}
