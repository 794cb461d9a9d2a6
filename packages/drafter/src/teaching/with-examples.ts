import { createHash } from "node:crypto";
import { examplesPath, getIn, rewriteYaml, setIn } from "#edit";
import { FEWEST_EXAMPLES, type Version } from "#engine";
import { compile, EXAMPLE_KEYS, EXAMPLES_FILE, type Sources } from "#flow";
import type { Topic } from "#protocol";
import { examplesIn, type FlowTopic, learnLists, planTeaching, topicsOf } from "#teach";
import type { Change } from "../reply/change.ts";
import { listing } from "../review/remarks.ts";
import type { Lesson } from "../state.ts";

/** The most calls of the model that one draft's examples take. What guards read comes first. */
const MOST_LESSONS = 160;

interface Draft {
  readonly tenant: string;
  readonly change: Change;
  readonly sources: Sources;
  readonly version: Version;
  readonly old: Version | undefined;
  readonly lessons?: readonly Lesson[];
}

const nameOf = ({ path }: { path: readonly string[] }) => JSON.stringify(path);

/**
 * The files with the examples that the model has written so far, and without those of what is gone. `lessons` has all
 * that the draft wants: the lists that it adds, or with a new language every list.
 */
export function withExamples({ tenant, change, sources, version, old, lessons: earlier = [] }: Draft) {
  const topics = new Map(topicsOf(version).map((topic) => [nameOf(topic), topic]));
  const oldTopics = old ? topicsOf(old) : [];
  const hasNewLanguage = version.flow.languages.some((language) => !old?.flow.languages.includes(language));
  const known = new Set(hasNewLanguage ? [] : oldTopics.map(nameOf));
  const wantedBy = (taught: Version) => planTeaching(taught).topics.filter((topic) => !known.has(nameOf(topic)));

  const answered = new Map(earlier.map(({ key, texts }) => [key, texts]));
  const lessons = wantedBy(version)
    .flatMap(({ steps }) => steps)
    .slice(0, MOST_LESSONS)
    .map((step): Lesson => {
      const meant = JSON.stringify([step, meaningOf(topics.get(nameOf(step)))]);
      const key = createHash("sha256").update(meant).digest("hex").slice(0, 12);
      return { ...step, key, texts: answered.get(key) };
    });

  const { pruned, removed } = without(
    sources,
    oldTopics.filter((topic) => !topics.has(nameOf(topic))),
    version,
  );
  const asides = change.not_covered ?? [];
  const lists = [{ path: [EXAMPLE_KEYS.route, "not_covered"], texts: asides, count: asides.length }, ...lessons];
  const learned = learnLists(
    pruned,
    lists.flatMap(({ path, texts = [], count }) => (texts.length > 0 ? { path, texts: [...texts], count } : [])),
  );
  const after = { ...pruned, ...("changes" in learned && learned.changes) } as Sources;
  // Compiled again, since that leaves out the examples that would mislead.
  const taught = after[EXAMPLES_FILE] === sources[EXAMPLES_FILE] ? version : compile(after, tenant).version;
  const untaught = wantedBy(taught ?? version).filter(isShort);
  const remarks = [
    ...listing("part/draft-examples-removed", removed),
    ...listing("part/draft-untaught", [...new Set(untaught.map(({ field, label }) => field ?? label ?? ""))]),
  ];
  return { after, lessons, remarks };
}

const isShort = ({ kind, has }: Topic) => (kind === "value" || kind === "faq") && has < FEWEST_EXAMPLES;

function meaningOf(topic: FlowTopic | undefined): unknown {
  if (topic?.kind === "faq") return topic.faq.question;
  if (!topic || !("field" in topic)) return null;
  const { field } = topic;
  const choice = topic.kind === "value" && "values" in field ? field.values.get(String(topic.value)) : undefined;
  return [field.label, field.description, choice?.label, choice?.means];
}

function without(sources: Sources, gone: readonly FlowTopic[], { flow }: Version) {
  let examples = examplesIn(sources);
  const removed: string[] = [];
  for (const topic of gone) {
    const isFieldGone = "field" in topic && !flow.fields.has(topic.field.name);
    const path = isFieldGone ? topic.path.slice(0, 1) : examplesPath(examples, topic.path);
    if (getIn(examples, path) === undefined) continue;
    examples = setIn(examples, path, undefined);
    removed.push(path.join("."));
  }
  const text = examples && removed.length > 0 ? rewriteYaml(sources[EXAMPLES_FILE] ?? "", examples) : undefined;
  return text === undefined
    ? { pruned: sources, removed: [] }
    : { pruned: { ...sources, [EXAMPLES_FILE]: text }, removed };
}
