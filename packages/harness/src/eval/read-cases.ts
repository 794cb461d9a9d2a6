import { createHash } from "node:crypto";
import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { MESSAGE_LENGTH, misfit, type Version } from "#engine";
import { type Answers, type Facts, Route } from "#protocol";
import { splitRecords, type Written } from "./split-records.ts";

/** One message, where the conversation stood, and what the message means. */
export interface EvalCase {
  readonly id: string;
  readonly line: number;
  readonly text: string;
  readonly facts: Facts;
  readonly asked?: string | undefined;
  readonly language?: string | undefined;
  readonly expect: {
    readonly facts: Answers;
    readonly route?: Route | undefined;
    readonly faq_id?: string | null | undefined;
  };
  /** The case's other keys, such as `kind`. */
  readonly labels: Readonly<Record<string, string>>;
}

const must = (what: string) => ({
  error: ({ input }: { input?: unknown }) => (input === undefined ? "is missing" : `must be ${what}`),
});
const Name = z.union([z.string(), z.number().transform(String)], must("a text"));
const Values = z.record(z.string(), z.unknown(), must("an object of fields and values")).nullish();
const Expect = z.looseObject({ facts: Values, route: Name.nullish(), faq_id: Name.nullish() }, must("an object"));
const Shape = z.looseObject(
  { id: Name.nullish(), text: Name, facts: Values, asked: Name.nullish(), language: Name.nullish(), expect: Expect },
  must('an object with "text" and "expect"'),
);
type Shape = z.infer<typeof Shape>;
const KEYS = Object.keys(Shape.shape);

/** The cases of a file, and every fault in it. */
export const readCases = (text: string, version: Version) => casesOf(splitRecords(text), version);

export function casesOf(records: readonly Written[], version: Version) {
  const cases = new Map<string, EvalCase>();
  const faults: { line: number; message: string }[] = [];
  for (const { line, json } of records) {
    const shape = parse(json);
    const messages = Array.isArray(shape) ? shape : [...faultsOf(shape, version)];
    if (!Array.isArray(shape)) {
      const id = shape.id || freeId(shape, cases);
      const twin = cases.get(id);
      if (twin) messages.push(`The id "${id}" is already used on line ${twin.line}.`);
      else cases.set(id, caseOf(shape, id, line));
    }
    faults.push(...messages.map((message) => ({ line, message })));
  }
  return { cases: [...cases.values()], faults };
}

function parse(json: string): Shape | string[] {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    const cause = /[{,]\s*[“”„']/.test(json) ? 'JSON needs straight double quotes (")' : (error as Error).message;
    return [`This is not a JSON object: ${cause}.`];
  }
  const parsed = Shape.safeParse(data);
  if (parsed.success) return parsed.data;
  return parsed.error.issues.map(
    ({ path, message }) => `${path.length ? `"${path.join(".")}"` : "A case"} ${message}.`,
  );
}

function* faultsOf(shape: Shape, { flow, knowledge }: Version): Generator<string> {
  const { text, asked, language, expect } = shape;
  if (text.trim() === "") yield '"text" is empty.';
  if (text.length > MESSAGE_LENGTH) yield `"text" is longer than a message may be (${MESSAGE_LENGTH} characters).`;
  // Any other key is a label, so a misspelt "facts" or "asked" would pass for one and change the figures.
  for (const [key, value] of Object.entries(shape)) {
    if (KEYS.includes(key)) continue;
    const meant = KEYS.includes(key.trim().toLowerCase()) || key === "ask";
    if (meant || (typeof value === "object" && distance(key, "facts") <= 2)) yield* unknown("key", key, KEYS);
  }
  for (const key of Object.keys(expect)) yield* unknown('key of "expect"', key, Object.keys(Expect.shape));
  if (asked) yield* unknown("field", asked, flow.fields.keys());
  if (language) yield* unknown("language of this flow", language, flow.languages);
  if (expect.route) yield* unknown("route", expect.route, Route.options);
  if (expect.faq_id) yield* unknown("FAQ", expect.faq_id, knowledge.faqs.keys());
  if (expect.faq_id && expect.route && expect.route !== "faq") yield 'An FAQ is only answered on the route "faq".';
  for (const [where, facts] of Object.entries({ facts: shape.facts, "expect.facts": expect.facts })) {
    for (const [name, value] of Object.entries(facts ?? {})) {
      const field = flow.fields.get(name);
      if (!field) yield* unknown("field", name, flow.fields.keys());
      const reason = field && value !== null && misfit(field, value);
      if (reason) yield `"${where}.${name}" is ${JSON.stringify(value).slice(0, 60)}, and ${reason}.`;
    }
  }
}

function* unknown(what: string, name: string, known: Iterable<string>): Generator<string> {
  const names = [...known];
  if (names.includes(name)) return;
  const near = names.length > 0 ? closest(name.toLowerCase(), names) : undefined;
  const choices = names.length > 0 && names.length <= 20 ? ` Use one of: ${names.join(", ")}.` : "";
  const isNear = near !== undefined && distance(name.toLowerCase(), near) <= 2;
  yield `No ${what} is called "${name}".${isNear ? ` Did you mean "${near}"?` : choices}`;
}

/** From the content and not the line, so that a report can still be compared after cases are added above. */
function freeId({ text, facts, asked }: Shape, taken: ReadonlyMap<string, unknown>): string {
  const stem = createHash("sha256")
    .update(JSON.stringify([text, facts ?? {}, asked]))
    .digest("hex")
    .slice(0, 8);
  let id = stem;
  for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
  return id;
}

function caseOf(shape: Shape, id: string, line: number): EvalCase {
  const { text, facts, asked, language, expect } = shape;
  const labels = Object.entries(shape)
    .filter(([key, value]) => value !== null && (!KEYS.includes(key) || key === "asked" || key === "language"))
    .map(([key, value]) => [key, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  return {
    id,
    line,
    text,
    facts: Object.fromEntries(Object.entries(facts ?? {}).filter(([, value]) => value !== null)) as Facts,
    asked: asked || undefined,
    language: language || undefined,
    expect: {
      facts: (expect.facts ?? {}) as Answers,
      route: (expect.route || undefined) as Route | undefined,
      faq_id: expect.faq_id === "" ? undefined : expect.faq_id,
    },
    labels: Object.fromEntries(labels),
  };
}
