import { z } from "zod";
import {
  cleanText,
  type Dict,
  dictOf,
  examplesPath,
  flagOf,
  getIn,
  isDict,
  listOf,
  namesOf,
  readYaml,
  rewriteYaml,
  setIn,
} from "#edit";
import { normalizedWords } from "#engine";
import {
  CASES_FILE,
  EXAMPLE_KEYS,
  EXAMPLES_FILE,
  isTooDeep,
  LIMITS,
  normalize,
  type Sources,
  splitRecords,
} from "#flow";
import { Facts, type Learned, type LearnRequest } from "#protocol";
import { oneLine } from "#text";

type Example = NonNullable<LearnRequest["example"]>;
type Taught = NonNullable<LearnRequest["taught"]>;
type Case = NonNullable<LearnRequest["case"]>;
type Rewritten = Pick<Learned, "changes"> | { refused: "unreadable" | "full" };

const { nothing: NOTHING } = EXAMPLE_KEYS;

/**
 * The tenant's examples and cases with more of either, and the messages that each then holds. It refuses when
 * examples.yaml has to be mended by hand first, or would outgrow the size that a source may have.
 */
export function learn(request: LearnRequest): Learned | { refused: "unreadable" | "full" } {
  const { sources, example, taught, case: newCase } = request;
  const cases = newCase ? withCase(written(sources, CASES_FILE), newCase) : written(sources, CASES_FILE);
  const changes: Learned["changes"] = newCase ? { [CASES_FILE]: cases } : {};
  const before = examplesIn(sources);
  if (!before && (example || taught)) return { refused: "unreadable" };

  let examples = dictOf(before);
  if (example) examples = withExample(examples, example);
  const added = taught ? newLines(examples, cases, taught) : [];
  if (taught) examples = withLines(examples, taught.path, added);
  if (example || added.length > 0) {
    const file = rewritten(sources, examples);
    if ("refused" in file) return file;
    Object.assign(changes, file.changes);
  }
  const ofValues = listsIn(examples).filter(({ path }) => !path.some(isReserved));
  return {
    changes,
    added,
    examples: ofValues.flatMap(({ path: [field, value], texts }) => texts.map((text) => ({ field, value, text }))),
    cases: casesIn(cases).map(({ text, asked, expect }) => ({ text, asked, facts: expect?.facts })),
  };
}

/** `learn` for many lists that a model wrote, with one writing of the file. */
export function learnLists(sources: Sources, lists: readonly Taught[]): Rewritten {
  const before = examplesIn(sources);
  if (!before) return { refused: "unreadable" };
  const cases = written(sources, CASES_FILE);
  const after = lists.reduce((held, list) => withLines(held, list.path, newLines(held, cases, list)), before);
  return after === before ? { changes: {} } : rewritten(sources, after);
}

/** The last entries of a list are used first, and those must stay staff's own. */
function withLines(examples: Dict, list: readonly string[], lines: readonly string[]): Dict {
  const path = examplesPath(examples, list);
  return lines.length > 0 ? setIn(examples, path, [...lines, ...listOf(getIn(examples, path))], true) : examples;
}

/** examples.yaml with these messages under an FAQ. They leave any other list of questions. */
export function withFaqExamples(sources: Sources, id: string, texts: readonly string[]): Rewritten {
  if (texts.length === 0) return { changes: {} };
  const before = examplesIn(sources);
  if (!before) return { refused: "unreadable" };
  const teach = (examples: Dict, text: string) => withExample(examples, { field: EXAMPLE_KEYS.faq, value: id, text });
  return rewritten(sources, texts.reduce(teach, before));
}

function rewritten(sources: LearnRequest["sources"] | Sources, examples: Dict): Rewritten {
  const text = rewriteYaml(written(sources, EXAMPLES_FILE).normalize("NFC"), examples);
  if (text === undefined) return { refused: "unreadable" };
  // On disk, each line may end in two bytes.
  if (Buffer.byteLength(text.replaceAll("\n", "\r\n")) > LIMITS.fileBytes) return { refused: "full" };
  return { changes: { [EXAMPLES_FILE]: text } };
}

/** The messages of one list that a model may be shown, so none that is also a case. */
export function shownLines({ sources, path }: { sources: Sources; path: readonly string[] }): string[] {
  const examples = dictOf(examplesIn(sources));
  const cases = new Set(casesIn(written(sources, CASES_FILE)).map(({ text }) => normalizedWords(text)));
  return namesOf(getIn(examples, examplesPath(examples, path))).filter((text) => !cases.has(normalizedWords(text)));
}

/** Undefined when examples.yaml is not YAML, or not lists of messages by their keys. */
export function examplesIn(sources: Sources): Dict | undefined {
  const text = written(sources, EXAMPLES_FILE).normalize("NFC");
  const data = /[^\P{Cc}\t\n]|\uFFFD/u.test(text) ? undefined : readYaml(text)?.data;
  if (data !== null && !isDict(data)) return undefined;
  const isSound = [...dictOf(data)].every(([key, block]) =>
    key === NOTHING ? !isDict(block) : block === null || (isDict(block) && ![...block.values()].some(isDict)),
  );
  return isSound ? dictOf(data) : undefined;
}

const written = (sources: LearnRequest["sources"] | Sources, name: string) =>
  normalize((sources as Sources)[name] ?? "");

const isReserved = (key: string) => Object.values<string>(EXAMPLE_KEYS).includes(key);

function listsIn(examples: Dict): { path: [string, ...string[]]; texts: string[] }[] {
  return [...examples].flatMap(([subject, block]): ReturnType<typeof listsIn> => {
    if (!isDict(block)) return [{ path: [subject], texts: namesOf(block) }];
    return [...block].map(([key, list]) => ({ path: [subject, key], texts: namesOf(list) }));
  });
}

/** A message stands under one answer of a field, so it leaves any other, and those that state nothing. */
function withExample(start: Dict, { field, value, text }: Example): Dict {
  let examples = start;
  const listAt = (path: readonly string[]) => listOf(getIn(examples, path));
  for (const { path, texts } of listsIn(start)) {
    if (![field, NOTHING].includes(path[0]) || !texts.includes(text)) continue;
    const left = listAt(path).filter((item) => item !== text);
    examples = setIn(examples, path, left.length > 0 ? left : undefined);
  }
  for (const key of [value].flat()) {
    const path = examplesPath(examples, [field, String(key)]);
    examples = setIn(examples, path, [...listAt(path), text], true);
  }
  return examples;
}

/** Two fields may share a short reply, but a message that states nothing can stand nowhere else. */
function newLines(examples: Dict, cases: string, { path: [subject], texts, count }: Taught): string[] {
  const rivals = listsIn(examples).filter(({ path: [of] }) => of === subject || of === NOTHING || subject === NOTHING);
  const taken = [...rivals.flatMap((list) => list.texts), ...casesIn(cases).map(({ text }) => text)];
  return usableLines(texts, taken).slice(0, count);
}

const casesIn = (text: string) => splitRecords(text).flatMap(({ json }) => Written.safeParse(parsed(json)).data ?? []);

const Written = z.object({
  text: z.string(),
  asked: z.string().optional().catch(undefined),
  expect: z.object({ facts: Facts }).optional().catch(undefined),
});

function parsed(json: string): unknown {
  try {
    return isTooDeep(json) ? undefined : JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** It takes the place of a case with the same words at the same question. A file laid out otherwise becomes lines. */
function withCase(text: string, added: Case): string {
  const lines = splitRecords(text).flatMap(({ json }) => {
    const data = parsed(json);
    const known = Written.safeParse(data).data;
    if (known?.text === added.text && known.asked === added.asked) return [];
    return [json.includes("\n") && data !== undefined ? JSON.stringify(data) : json];
  });
  return `${[...lines, JSON.stringify(added)].join("\n")}\n`;
}

/** A chat message is short, and a model that runs on past this has lost its way. */
const LONGEST = 200;
const CONTACT = /\S@\S|https?:|www\.|(\d[ .-]?){7}/i;
const LIST_MARK = /^(\d{1,2}[.)]|[-*•]) /;

/** Tidies the messages that a model wrote, and drops repeats and those that are `taken`. */
function usableLines(texts: readonly string[], taken: readonly string[]): string[] {
  const seen = new Set(taken.map(normalizedWords));
  return texts
    .map((text) => oneLine(cleanText(text).replaceAll("\u200B", "")).normalize("NFC").replace(LIST_MARK, ""))
    .filter((text) => {
      const words = normalizedWords(text);
      // A bare yes or no means what the open question makes it mean, so it is an example of no one field.
      const isEmpty = words === "" || flagOf(words) !== undefined;
      if (isEmpty || text.length > LONGEST || CONTACT.test(text) || seen.has(words)) return false;
      seen.add(words);
      return true;
    });
}
