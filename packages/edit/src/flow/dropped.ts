import { type Data, dictOf, getIn, isDict, isList, listOf, namesOf, type Path, same } from "../data.ts";
import { EXAMPLES_FILE, isSigns, isTests, type Project } from "../project.ts";
import { TEXT_KEYS } from "./kinds.ts";
import { FlowLabels } from "./names.ts";
import { exampleFor } from "./ways.ts";

/** Something that staff wrote or chose. */
export interface Content {
  readonly path: Path;
  readonly data: Data;
}

/** The keys worth a warning when they are dropped. The others are flags, or names that are quickly picked again. */
const WRITTEN = new Set([
  ...[...TEXT_KEYS, "help", "label", "alt", "question", "description", "because"],
  ...["unit", "min", "max", "max_length", "format", "is", "table"],
  ...["recommend", "where", "only_if", "never_together", "when", "outcome", "example_message"],
]);

/** What an edit would take out of a flow and its examples. Content that only moves does not count. */
export function droppedContent(before: Project, after: Project): Content[] {
  const left = contentOf(after, before, []);
  return contentOf(before, after, []).filter((content) => {
    const at = left.findIndex(({ data }) => same(data, content.data));
    if (at >= 0) left.splice(at, 1);
    return at < 0 && !isGenerated(before, content);
  });
}

function contentOf(data: Data, other: Data | undefined, path: Path): Content[] {
  const [file, section, , key] = path;
  if (data === other || isTests(String(file)) || isSigns(String(file))) return [];
  const isOption = section === "fields" && key === "values" && path.length === 5;
  const isWritten = path.length > 3 && WRITTEN.has(String(path.at(-1)));
  if (file === EXAMPLES_FILE ? isList(data) : isOption || isWritten) return same(data, other) ? [] : [{ path, data }];
  if (!isDict(data) && !isList(data)) return [];
  return [...data.entries()].flatMap(([name, item]) => contentOf(item, getIn(other, [name]), [...path, name]));
}

/** The editor gives each new edge an example, and the condition of its answer. Nobody wrote those. */
function isGenerated(project: Project, { path, data }: Content): boolean {
  const [, section, id] = path;
  const when = getIn(project, [...path.slice(0, -1), "when"]);
  if (path.at(-1) === "when") {
    const asked = getIn(project, [...path.slice(0, 3), "ask"]);
    return same([...dictOf(when).keys()], listOf(asked)) && typeof getIn(when, namesOf(asked)) === "string";
  }
  const made = () =>
    (section === "nodes" && exampleFor(project, String(id), when)) || new FlowLabels(project).example(when);
  return path.at(-1) === "example_message" && same(namesOf(data), [made()]);
}
