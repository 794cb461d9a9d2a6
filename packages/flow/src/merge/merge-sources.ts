import { createHash } from "node:crypto";
import { diff3Merge } from "node-diff3";
import {
  alignNames,
  type Data,
  flowMentions,
  includesOf,
  isSigns,
  isTests,
  mapThree,
  mergeProjects,
  mergersFor,
  mergeWith,
  namedTablesOf,
  openProject,
  otherThan,
  type Project,
  type Resolver,
  readYaml,
  renamedIn,
  renamer,
  rewriteYaml,
  SIDES,
  type Three,
  toYaml,
  tryEdit,
  writeSigns,
} from "#edit";
import type { Merged, Side } from "#protocol";
import {
  CATALOGUE_FILES,
  EXAMPLES_FILE,
  isPicture,
  MAPPING_FILE,
  normalize,
  type Sources,
  withNormalizedYaml,
} from "../sources.ts";
import { Conflicts } from "./conflicts.ts";
import { isTable, keepNamedProducts, mergeTable, rowResolver, separateRows } from "./merge-tables.ts";

interface Request extends Three<Sources> {
  readonly languages: readonly string[];
  /** For each conflict, in order. Default: mine. */
  readonly sides?: readonly Side[];
}

type Text = string | undefined;

/** A three-way merge: of the flow by its parts, of a table by row and cell, and of all else by line or as a whole. */
export function mergeSources({ languages, sides, ...given }: Request): Merged {
  const conflicts = new Conflicts(sides);
  const separated = separateRows(separatePictures(mapThree(given, withNormalizedYaml)), languages, conflicts);
  const aligned = tryEdit(() => alignNames(separated)) ?? separated;
  const flow = tryEdit(() => mergeFlow(aligned, conflicts));
  const three = flow ? keepNamedProducts(aligned, flow.project, languages, conflicts) : aligned;
  const named = flow ? [...flowMentions(flow.project).values()].map(({ thing }) => thing) : [];
  const pictures = new Set(named.flatMap(([kind, name]) => (kind === "picture" ? name : [])));

  const files = [...new Set(Object.values(three).flatMap(Object.keys))].sort().flatMap((file) => {
    const texts = textsOf(three, file);
    if (flow?.texts.has(file)) return [[file, flow.texts.get(file)]];
    // One side removed a picture that the other has begun to show.
    if (pictures.has(file) && !(texts.mine && texts.theirs)) return [[file, texts.mine ?? texts.theirs]];
    return [[file, mergeFile(file, texts, languages, conflicts)]];
  });
  const renamedOn = (side: "mine" | "theirs") =>
    Object.fromEntries(
      Object.entries(aligned[side]).filter(
        ([file, text]) => (file.endsWith(".yaml") || isSigns(file)) && text !== given[side][file],
      ),
    );
  return {
    conflicts: conflicts.found,
    sources: Object.fromEntries(files.filter(([, text]) => text !== undefined)),
    ...(conflicts.found.length > 0 && { renamed: { mine: renamedOn("mine"), theirs: renamedOn("theirs") } }),
  };
}

const textsOf = (three: Three<Sources>, file: string): Three<Text> => mapThree(three, (sources) => sources[file]);

/** Two new pictures of one name are two files. Mine is named by its bytes, since not every picture is at hand. */
function separatePictures(three: Three<Sources>): Three<Sources> {
  const { base, mine, theirs } = three;
  const names = new Map<string, string>();
  for (const [file, bytes] of Object.entries(mine)) {
    if (!isPicture(file) || file in base || (theirs[file] ?? bytes) === bytes) continue;
    const mark = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
    names.set(file, file.replace(/([^/]{1,70})[^/]*(\.\w+)$/, `$1-${mark}$2`));
  }
  const picture = renamer(names);
  const moved = Object.fromEntries(Object.entries(mine).map(([file, text]) => [picture(file), text]));
  const renamed = names.size > 0 && tryEdit(() => renamedIn(moved, { picture }));
  return renamed ? { ...three, mine: renamed } : three;
}

/** The flow's files, its tables, its tests and its examples. Throws `CannotEdit` while a file of the flow is not YAML. */
function mergeFlow(three: Three<Sources>, conflicts: Conflicts): { project: Project; texts: Map<string, Text> } {
  const opened = mapThree(three, openProject);
  const isUnreadable = (file: string) =>
    (["base", ...SIDES] as const).some((side) => {
      const isRead =
        isTests(file) || file === EXAMPLES_FILE || (isSigns(file) && namedTablesOf(opened[side]).has(file));
      return isRead && file in three[side] && !opened[side].has(file);
    });
  const projects = mapThree(
    opened,
    (project): Project => new Map([...project].filter(([file]) => !isUnreadable(file))),
  );
  const project = mergeProjects(projects, ({ path: [file, ...path], ...clash }) =>
    conflicts.askIn(String(file))({ ...clash, path }),
  );

  const included = [...project.values()].flatMap(includesOf);
  const texts = new Map<string, Text>();
  for (const file of new Set(Object.values(projects).flatMap((each) => [...each.keys()]))) {
    const [own, data] = [textsOf(three, file), project.get(file)];
    if (Object.values(own).every((text) => text === undefined)) continue;
    const changer = SIDES.find((side) => own[otherThan(side)] === own.base);
    if (isSigns(file))
      texts.set(file, data ? writeSigns(own[changer ?? "mine"] ?? own.theirs, project, data) : undefined);
    else if (data !== undefined || included.includes(file)) texts.set(file, yamlOf(own, data ?? null));
    // It has left the flow, or is empty. Its text may still hold comments, or steps for later.
    else if (changer) texts.set(file, own[changer]);
    else texts.set(file, SIDES.every((side) => own[side] !== undefined) ? yamlOf(own, null) : undefined);
  }
  return { project, texts };
}

function yamlOf(texts: Three<Text>, data: Data): string {
  const all = mapThree(texts, (text) => text ?? "");
  // A merge by line brings both sides' comments and layout. What it gets wrong is then put right.
  const from = (inserted: Side) =>
    rewriteYaml(
      byLine(all, ({ base }) => (base ? "mine" : inserted)),
      data,
    );
  return from("both") ?? from("mine") ?? rewriteYaml(all.mine, data) ?? toYaml(data);
}

function mergeFile(file: string, given: Three<Text>, languages: readonly string[], conflicts: Conflicts): Text {
  const { base, mine, theirs } = given;
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  // A mapping is confirmed whole, so a mix of two would be one that nobody has seen.
  const isWhole = isPicture(file) || CATALOGUE_FILES.includes(file) || file === MAPPING_FILE;
  if (mine === undefined || theirs === undefined || isWhole) {
    const shown = (text: Text) => (CATALOGUE_FILES.includes(file) ? text?.slice(0, 2_000) : text);
    const side = conflicts.askOfText(file, { mine: shown(mine), theirs: shown(theirs), both: false });
    return side === "theirs" ? theirs : mine;
  }
  const texts = mapThree(given, (text) => normalize(text ?? ""));
  if (file.endsWith(".jsonl")) return byLine(texts, () => "both");
  const ask = isTable(file) ? rowResolver(file, texts, languages, conflicts) : conflicts.askIn(file);
  const byKey =
    isTable(file) && file.endsWith(".csv") ? mergeTable(file, texts, languages, ask) : mergeYaml(texts, languages, ask);
  return byKey ?? byLine(texts, (lines) => conflicts.askOfText(file, { ...lines, both: true }));
}

function mergeYaml(texts: Three<string>, [language = "en"]: readonly string[], ask: Resolver): Text {
  const held = mapThree(texts, (text) => readYaml(text)?.data);
  if (Object.values(held).includes(undefined)) return undefined;
  const { any, whole, byKey } = mergersFor(language, ask);
  // A file of a flow that cannot be opened. Nothing can be renamed there, so its steps and fields merge whole.
  const parts = byKey((key) => (["nodes", "fields", "computed"].includes(key) ? byKey(() => whole) : any));
  return yamlOf(texts, mergeWith(Array.isArray(held.mine) ? any : parts, held) ?? null);
}

function byLine(texts: Three<string>, ask: (lines: Three<string>) => Side): string {
  if (texts.mine === texts.base) return texts.theirs;
  if (texts.theirs === texts.base) return texts.mine;
  const { base, mine, theirs } = mapThree(texts, (text): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const parts = diff3Merge(mine, base, theirs).map(({ ok = [], conflict }) => {
    if (!conflict) return ok.join("");
    const sides = { base: conflict.o.join(""), mine: conflict.a.join(""), theirs: conflict.b.join("") };
    const side = ask(sides);
    return side === "both" ? sides.theirs.replace(/(?<=[^\n])$/, "\n") + sides.mine : sides[side];
  });
  return parts.join("");
}
