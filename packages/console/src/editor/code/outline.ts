import { scan } from "./scan.ts";

export interface Outline {
  /** The line of each. */
  readonly nodes: ReadonlyMap<string, number>;
  /** The values of each. */
  readonly fields: ReadonlyMap<string, readonly string[]>;
}

/** The names that a flow defines, even while it has errors. */
export function outlineOf(flow: string): Outline {
  const lines = flow.split("\n");
  const nodes = new Map<string, number>();
  const fields = new Map<string, string[]>();
  scan(flow, ([section, name, key, value, deeper], line) => {
    if (name === undefined || deeper !== undefined) return;
    if (section === "nodes" && key === undefined) nodes.set(name, line);
    if (section !== "fields") return;
    const text = lines[line - 1] ?? "";
    if (key === undefined) fields.set(name, []);
    else if (key === "type" && /type:\s*boolean/.test(text)) fields.get(name)?.push("true", "false");
    else if (key === "values") {
      const listed = /values:\s*\[(.*?)\]/.exec(text)?.[1]?.split(",") ?? [];
      fields.get(name)?.push(...(value === undefined ? listed.map((item) => item.trim()) : [value]));
    }
  });
  return { nodes, fields };
}
