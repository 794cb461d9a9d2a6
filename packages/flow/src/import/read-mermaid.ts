import type { Place } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";
import { LIMITS } from "../limits.ts";
import type { Locate } from "../syntax/locator.ts";
import { type Arrow, type Chart, labelOf } from "./chart.ts";

const FENCED = /^([ \t]*)(```+|~~~+|:::)[ \t]*\{?mermaid\b[^\n]*\n([\s\S]*?)^[ \t]*\2/gim;
const DECISIONS = ["diamond", "diam", "decision", "question", "hexagon", "hex"];

interface Written {
  readonly id: string;
  readonly range: { readonly start: number; readonly end: number };
  readonly children?: readonly Written[];
}

/** A flowchart, alone or as the first one in a Markdown file, by Mermaid's own parser. */
export async function readMermaid(text: string, locateInFile: Locate, report: Report): Promise<Chart | undefined> {
  const { flowchart } = await import("@mermaid-js/diagram-flowchart");
  const blocks = [...text.matchAll(FENCED)].map(({ 0: whole, 3: source = "", index }) => ({
    source,
    from: index + whole.indexOf("\n") + 1,
  }));
  const [block, ...others] = (blocks.length > 0 ? blocks : [{ source: text, from: 0 }]).filter(({ source }) =>
    flowchart.detector?.(source),
  );
  if (!block) return report.add("syntax/no-flowchart", locateInFile(blocks[0]?.from ?? 0));
  const locate = ({ start, end }: Written["range"]) => locateInFile(block.from + start, block.from + end);
  if (others[0]) report.add("guessed/first-chart", locateInFile(others[0].from), { count: others.length + 1 });

  const limits = { maxNodes: LIMITS.nodes, maxEdges: 4 * LIMITS.nodes, maxDepth: LIMITS.depth };
  const { model, ast, diagnostics } = flowchart.parse(block.source, { config: {}, limits } as Parameters<
    typeof flowchart.parse
  >[1]);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  for (const { range, message } of errors.slice(0, 10))
    report.add("syntax/not-mermaid", locate(range), { cause: message.slice(0, 300) });
  if (errors.length > 0) return undefined;

  const places = new Map<string, Place>();
  const note = ({ id, range, children = [] }: Written): void => {
    places.set(id, locate(range));
    children.forEach(note);
  };
  note(ast as Written);
  const placeOf = (id: string) => places.get(id) ?? locateInFile(block.from);
  const wordsIn = ({ text: label, labelType }: { text: string; labelType: string }) =>
    labelOf(
      (labelType === "markdown" ? label.replace(/(\*\*?|__)(.+?)\1/g, "$2") : label).replace(
        /\bfa[bklrs]?:fa-[\w-]+/g,
        "",
      ),
    );

  const groups = new Map(model.subgraphs.map(({ id, nodes }) => [id, nodes]));
  const edges = model.edges.filter(({ stroke }) => stroke !== "invisible");
  /** An arrow to a subgraph goes to its first shapes, and one from it leaves its last. */
  function inside(id: string, end: "start" | "end", depth = 0): string[] {
    const members = groups.get(id);
    if (!members || depth > LIMITS.depth) return [id];
    const inner = edges.filter((edge) => members.includes(edge.start) && members.includes(edge.end));
    const outer = members.filter((member) => !inner.some((edge) => edge[end] === member));
    return (outer.length > 0 ? outer : members.slice(0, 1)).flatMap((member) => inside(member, end, depth + 1));
  }
  const arrows = edges.flatMap((edge): Arrow[] => {
    const [at, label] = [placeOf(edge.ast), wordsIn(edge)];
    const group = [edge.start, edge.end].find((id) => groups.has(id));
    if (group) report.add("guessed/subgraph", at, { name: group });
    if (edge.type.startsWith("double")) report.add("guessed/two-heads", at);
    return inside(edge.start, "start").flatMap((from) =>
      inside(edge.end, "end").map((to) => ({ from, to, label, at })),
    );
  });
  const shapes = model.vertices
    .filter(({ id }) => !groups.has(id))
    .map((vertex) => ({
      ...{ id: vertex.id, name: vertex.id, text: wordsIn(vertex), at: placeOf(vertex.ast) },
      ...{ isDecision: DECISIONS.includes(vertex.type ?? ""), image: vertex.img, link: vertex.link },
    }));
  return { title: model.title || model.accTitle || undefined, shapes, arrows };
}
