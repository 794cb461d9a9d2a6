import { z } from "zod";
import { getIn, isList, MAIN, readYaml, rewriteYaml, setIn, textOf } from "#edit";
import { flowOutline, isSignTable, normalize, type Sources } from "#flow";
import { UnusableReply } from "../errors.ts";
import { fitsPrompt } from "../request/shown-files.ts";
import { DRAFTED_TESTS, goldenOf, toYaml } from "./drafted-yaml.ts";
import { readEntry } from "./read-entry.ts";
import { setFaq } from "./set-faq.ts";

const Step = z.strictObject({ say: z.string(), field: z.string(), value: z.string() });

const SECTIONS = ["top", "fields", "computed", "nodes", "faq", "tables"] as const;

/**
 * Whole entries of a flow, so that all else in the file stays as its author wrote it. A new flow is a change to an empty
 * one. Entries are YAML in strings, because providers enforce no schema that is recursive, as conditions are, or whose
 * keys are free, as names are; and one enforces none with a union. So this has neither, and every key is required.
 */
export const WholeChange = z.strictObject({
  edits: z.array(z.strictObject({ section: z.enum(SECTIONS), name: z.string(), yaml: z.string() })),
  rules: z.array(z.strictObject({ quote: z.string(), yaml: z.string() })),
  not_covered: z.array(z.string()),
  tests: z.array(
    z.strictObject({
      name: z.string(),
      turns: z.array(Step).min(1),
      ends_at: z.string(),
      products: z.array(z.string()),
    }),
  ),
  remove_tests: z.array(z.string()),
  left_out: z.array(z.string()),
  assumed: z.array(z.string()),
});

/** A model that is not held to the schema leaves out its empty lists. */
export const Change = WholeChange.partial().required({ edits: true });
export type Change = z.infer<typeof Change>;
type Edit = Change["edits"][number];

/** Whether a reply holds nothing but reasons. */
export function isRefusal(reply: unknown): reply is Change {
  const { left_out = [], assumed, ...work } = Change.safeParse(reply).data ?? {};
  return left_out.length > 0 && Object.values<unknown[]>(work).every(({ length }) => length === 0);
}

/** All of a change but its safety rules. Every entry that cannot be used is reported at once. */
export function applyChange(sources: Sources, { edits, tests = [], remove_tests = [] }: Change): Sources {
  const files = { ...sources };
  const faults: string[] = [];
  const seen = new Set<string>();
  // FAQs come last, since their columns follow the flow's languages.
  for (const edit of edits.toSorted((a, b) => Number(a.section === "faq") - Number(b.section === "faq"))) {
    const entry = `"${edit.name}" of the section "${edit.section}"`;
    if (seen.has(entry)) faults.push(`Two edits set ${entry}. Give it once, in whole.`);
    seen.add(entry);
    try {
      Object.assign(files, editedFile(files, sources, edit));
    } catch (error) {
      if (!(error instanceof UnusableReply)) throw error;
      faults.push(...error.findings);
    }
  }
  if (faults.length > 0) throw new UnusableReply(...faults);
  const replaced = new Set([...remove_tests, ...tests.map(({ name }) => name)]);
  for (const [name, text] of Object.entries(files).filter(([file]) => file.startsWith("tests/"))) {
    const rest = withoutTests(text, replaced);
    if (rest === null) delete files[name];
    else files[name] = rest;
  }
  if (tests.length > 0) {
    const goldens = tests.map(({ name, turns, ends_at, products }) => goldenOf(name, turns, ends_at, products));
    files[DRAFTED_TESTS] = (files[DRAFTED_TESTS]?.replace(/\n*$/, "\n") ?? "") + toYaml(goldens);
  }
  return files;
}

function editedFile(files: Sources, before: Sources, { section, name, yaml }: Edit): Sources {
  if (section === "faq") return setFaq(files, name, yaml);
  if (section === "tables") {
    if (!isSignTable(name)) throw new UnusableReply(`"${name}" cannot be a table. Name it like signs.csv.`);
    if (!fitsPrompt(before[name] ?? ""))
      throw new UnusableReply(`${name} was too long to show you. Leave it as it is.`);
    return { [name]: `${normalize(yaml).trim()}\n` };
  }
  const included = [...flowOutline(before)];
  if (section !== "top") {
    // An entry is changed where it stands. A new one goes into flows.yaml.
    const [file = MAIN] = included.find(([, names]) => names[section].includes(name)) ?? [];
    return { [file]: setEntry(files[file] ?? "", [section], name, yaml) };
  }
  const [file = MAIN] = included.find(([each]) => name.startsWith(`${each}/`)) ?? [];
  const key = name.replace(`${file}/`, "");
  // Set as a whole, they would lose every entry that the model did not repeat.
  if (["fields", "computed", "nodes"].includes(key) && getIn(readYaml(files[file] ?? "")?.data, [key]))
    throw new UnusableReply(`Give each entry of "${key}" an edit of its own, with the section "${key}".`);
  return { [file]: setEntry(files[file] ?? "", [], key, yaml) };
}

/** Null when no test is left. */
function withoutTests(text: string, names: ReadonlySet<string>): string | null {
  const tests = readYaml(text)?.data;
  if (!isList(tests) || tests.length === 0) return text;
  const left = tests.filter((test) => !names.has(textOf(getIn(test, ["name"])) ?? ""));
  return left.length > 0 ? (rewriteYaml(text, left) ?? text) : null;
}

/** Rewrites one entry of the map at `path`, and of it only what differs. An empty `yaml` removes it. */
export function setEntry(text: string, path: readonly string[], name: string, yaml: string): string {
  const value = yaml.trim() ? readEntry(name, yaml, text) : undefined;
  const data = readYaml(text)?.data;
  if (value === undefined && getIn(data, [...path, name]) === undefined)
    throw new UnusableReply(`There is no "${name}" to remove.`);
  const next = rewriteYaml(text, setIn(data, [...path, name], value, true));
  if (next === undefined) throw new UnusableReply("The edits leave flows.yaml unreadable.");
  return next;
}
