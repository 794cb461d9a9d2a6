import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { type Expression, parseSync, Visitor } from "oxc-parser";
import { filesOf, isForTests, partsOf } from "./parts.js";

/** A part may import those of a later row. `services` stands for every folder under services/. */
const LAYERS = [
  ["cli"],
  ["services"],
  ["http"],
  ["drafter"],
  ["eval", "teach", "demo", "analytics"],
  ["release"],
  ["harness"],
  ["conversation", "map"],
  ["privacy"],
  ["flow", "model", "store"],
  ["channel"],
  ["engine", "pool", "edit", "outbound"],
  ["protocol", "text", "findings"],
];
const BROWSER = ["widget", "console", "unsent"];
/** What a part that runs in a browser may import. */
const SHARED = ["protocol", "text", "findings", "edit", "unsent"];

export interface Breach {
  readonly file: string;
  readonly line: number;
  readonly rule:
    | "syntax"
    | "unplaced"
    | "direction"
    | "relative"
    | "computed"
    | "engine-io"
    | "browser-node"
    | "circle";
  readonly message: string;
}

type Fault = Pick<Breach, "rule" | "message">;

/** Every import under packages/ and services/ that breaks the architecture, type imports included. */
export function checkImports(root: string): { files: number; breaches: Breach[] } {
  const parts = partsOf(root);
  const files = parts.flatMap((part) => filesOf(root, part)).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  const graph: Graph = new Map();
  const breaches = files.flatMap((file) => checkFile(root, file, parts, graph));
  return { files: files.length, breaches: [...breaches, ...circlesIn(graph)] };
}

/** For each file, the files of its own part that it imports, each with the line. Parts have an order, and so no circle. */
type Graph = Map<string, Map<string, number>>;

function circlesIn(graph: Graph): Breach[] {
  const done = new Set<string>();
  function visit(file: string, trail: readonly string[]): Breach[] {
    if (done.has(file)) return [];
    const found = [...(graph.get(file) ?? [])].flatMap(([target, line]): Breach[] => {
      if (!trail.includes(target)) return visit(target, [...trail, target]);
      const circle = [...trail.slice(trail.indexOf(target)), target].map((each) => posix.basename(each)).join(" → ");
      return [{ file, line, rule: "circle", message: `These import each other, types included: ${circle}.` }];
    });
    done.add(file);
    return found;
  }
  return [...graph.keys()].flatMap((file) => visit(file, [file]));
}

function checkFile(root: string, file: string, parts: string[], graph: Graph): Breach[] {
  const part = file.split("/", 2).join("/");
  if (layerOf(part) < 0 && !BROWSER.includes(nameOf(part))) {
    return [{ file, line: 1, rule: "unplaced", message: `Give ${part} a layer in scripts/import-rule.ts.` }];
  }
  const source = readFileSync(join(root, file), "utf8");
  const { program, errors } = parseSync(file, source);
  const breaches: Breach[] = [];
  const imported = new Map<string, number>();
  graph.set(file, imported);
  const lineAt = (offset: number) => source.slice(0, offset).split("\n").length;
  const report = (offset: number, fault?: Fault) => {
    if (fault) breaches.push({ file, line: lineAt(offset), ...fault });
  };
  for (const { labels, message } of errors) report(labels[0]?.start ?? 0, { rule: "syntax", message });

  const visit = ({ source: target, importKind }: { source: Expression | null; importKind?: string }) => {
    if (!target) return;
    // The pool loads the module that its caller names, on another thread or in another process.
    if (target.type !== "Literal" && nameOf(part) === "pool") return;
    // The widget loads its recorder from whichever server it came from.
    if (target.type !== "Literal" && file === "packages/widget/src/views/microphone.tsx") return;
    // The console loads the widget's own bundle, to preview it.
    if (target.type !== "Literal" && file === "packages/console/src/settings/widget-preview.tsx") return;
    if (target.type !== "Literal")
      return report(target.start, {
        rule: "computed",
        message: "Name the module in a plain string, so it can be checked.",
      });
    const specifier = String(target.value);
    if (specifier.startsWith(".")) imported.set(posix.join(file, "..", specifier), lineAt(target.start));
    report(target.start, faultOf(specifier, importKind === "type", file, part, parts));
  };
  new Visitor({
    ImportDeclaration: visit,
    ImportExpression: visit,
    ExportAllDeclaration: visit,
    ExportNamedDeclaration: visit,
    TSImportType: visit,
  }).visit(program);
  return breaches;
}

function faultOf(
  specifier: string,
  typesOnly: boolean,
  file: string,
  part: string,
  parts: string[],
): Fault | undefined {
  const name = nameOf(part);
  if (/^(\.|\/|file:)/.test(specifier)) {
    const path = specifier.startsWith(".") ? posix.join(file, "..", specifier) : specifier;
    if (path.startsWith(`${part}/`) || (isForTests(file) && path.startsWith("test/"))) return;
    return { rule: "relative", message: `"${specifier}" is outside ${part}. Import another part by its #name.` };
  }
  // Tests and build scripts do not ship, so they may read files and put the real parts together.
  if (isForTests(file) || !file.startsWith(`${part}/src/`)) return;

  if (specifier.startsWith("#") && specifier !== "#package") {
    const wanted = specifier.slice(1).split("/")[0];
    const target = parts.find((other) => nameOf(other) === wanted) ?? `packages/${wanted}`;
    const allowed = BROWSER.includes(name) ? SHARED.includes(wanted ?? "") : layerOf(target) > layerOf(part);
    if (!allowed) return { rule: "direction", message: `${name} may not import ${specifier}.` };
    if (name !== "engine" || typesOnly || wanted === "text") return;
  }
  // A list of modules that do I/O could never be complete, so the engine gets only types, `text` and arithmetic.
  if (name === "engine" && specifier !== "decimal.js")
    return { rule: "engine-io", message: `The engine is pure: it may not import "${specifier}".` };
  if ([...BROWSER, ...SHARED].includes(name) && isBuiltin(specifier)) {
    return { rule: "browser-node", message: `${name} runs in browsers, which have no "${specifier}".` };
  }
}

const nameOf = (part: string) => posix.basename(part);

function layerOf(part: string): number {
  const name = part.startsWith("services/") ? "services" : nameOf(part);
  return LAYERS.findIndex((layer) => layer.includes(name));
}
