import { isSigns } from "#edit";
import { FLOW, isFlowFile, type Sources } from "../draft/sources.ts";
import { scan } from "./scan.ts";

export interface Symbols {
  readonly nodes: ReadonlyMap<string, { readonly file: string; readonly line: number }>;
  /** Each field's values. */
  readonly fields: ReadonlyMap<string, readonly string[]>;
  readonly computed: readonly string[];
  /** The files that an `identify` step may name. */
  readonly tables: readonly string[];
}

/** The names that a flow's files define, even while they have errors. */
export function symbolsOf(sources: Sources): Symbols {
  const perFile = [...new Set([FLOW, ...Object.keys(sources).filter(isFlowFile)])].map((file) =>
    ofFile(file, sources[file] ?? ""),
  );
  return {
    nodes: new Map(perFile.flatMap(({ nodes }) => [...nodes])),
    fields: new Map(perFile.flatMap(({ fields }) => [...fields])),
    computed: perFile.flatMap(({ computed }) => computed),
    tables: Object.keys(sources).filter(isSigns),
  };
}

function ofFile(file: string, flow: string): Omit<Symbols, "tables"> {
  const lines = flow.split("\n");
  const nodes = new Map<string, { file: string; line: number }>();
  const fields = new Map<string, string[]>();
  const computed: string[] = [];
  scan(flow, ([section, name, key, value, deeper], line) => {
    if (name === undefined || deeper !== undefined) return;
    if (section === "nodes" && key === undefined) nodes.set(name, { file, line });
    if (section === "nodes" && (key === "confirm" || key === "try")) fields.set(name, ["true", "false"]);
    if (section === "computed" && key === undefined) computed.push(name);
    if (section !== "fields") return;
    const text = lines[line - 1] ?? "";
    if (key === undefined) fields.set(name, []);
    else if (key === "type" && /type:\s*boolean/.test(text)) fields.get(name)?.push("true", "false");
    else if (key === "values") {
      const listed = /values:\s*\[(.*?)\]/.exec(text)?.[1]?.split(",") ?? [];
      fields.get(name)?.push(...(value === undefined ? listed.map((item) => item.trim()) : [value]));
    }
  });
  return { nodes, fields, computed };
}
