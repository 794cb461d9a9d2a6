import { alikeRows, askedAt, type Flow, type IdentifyNode, isIdentify, questionsAt } from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";
import { topOf } from "../findings/finding.ts";
import { isSignTable, sourcePath } from "../sources.ts";

/** Rows that no answers can tell apart, a table that can never decide, and signs that have no question. */
export function signTables(flow: Flow, scope: Scope): void {
  const steps = [...flow.nodes.values()].filter(isIdentify);
  for (const node of steps) {
    reportAlikeRows(node, scope);
    reportUnworded(flow, node, scope);
  }
  const used = new Set(steps.map(({ table }) => table.file));
  for (const name of Object.keys(scope.sources).filter((each) => isSignTable(each) && !used.has(each)))
    scope.report.add("ignored-file/unused-table", topOf(sourcePath(name, scope.tenant)), { name });
}

function reportAlikeRows({ table }: IdentifyNode, scope: Scope): void {
  const { candidates } = table;
  const alike = alikeRows(table);
  if (alike.size === candidates.length || candidates.length === 1)
    scope.report.add("schema/never-decides", placeOf(scope, table));
  for (const [row, other] of alike) {
    // Two rows that are like each other make one finding.
    if (alike.get(other) === row && row < other) continue;
    const at = scope.rowPlaces.get(table)?.[row] ?? placeOf(scope, table);
    scope.report.add("alike-rows/pair", at, { name: candidates[row] ?? "", other: candidates[other] ?? "" });
  }
}

function reportUnworded(flow: Flow, node: IdentifyNode, scope: Scope): void {
  const worded = new Set([...flow.nodes.values()].map(askedAt));
  const asked = new Set(questionsAt(flow, node).map(({ field }) => field));
  for (const { field } of node.table.signs)
    if (asked.has(field.name) && !field.question && !worded.has(field.name))
      scope.report.add("doubtful-text/sign-without-question", placeOf(scope, field), { field: field.name });
}
