import { type Document, isMap, isScalar, isSeq, parseDocument, type YAMLMap, YAMLSeq } from "yaml";
import { z } from "zod";
import { CASES_FILE, EXAMPLES_FILE, normalize, type Sources } from "#flow";
import type { Learned, LearnRequest } from "#protocol";
import { splitRecords } from "./split-records.ts";

type Example = NonNullable<LearnRequest["example"]>;
type Case = NonNullable<LearnRequest["case"]>;

const Examples = z.record(z.string(), z.record(z.string(), z.unknown()).nullable()).nullable();

/**
 * The tenant's examples and cases with one more of either, and the messages that each then holds. `unreadable` names a
 * file that has to be mended by hand first.
 */
export function learn({ sources, example, case: added }: LearnRequest): Learned | { unreadable: string } {
  const written = (name: string) => normalize((sources as Sources)[name] ?? "");
  const document: Document = parseDocument(written(EXAMPLES_FILE));
  const isSound = document.errors.length === 0 && Examples.safeParse(document.toJS()).success;
  if (example && !isSound) return { unreadable: EXAMPLES_FILE };
  if (example) addExample(document, example);
  const cases = added ? withCase(written(CASES_FILE), added) : written(CASES_FILE);

  const fields = Object.entries((isSound && Examples.parse(document.toJS())) || {});
  return {
    changes: {
      ...(example && { [EXAMPLES_FILE]: document.toString({ lineWidth: 0 }) }),
      ...(added && { [CASES_FILE]: cases }),
    },
    examples: fields.flatMap(([field, values]) =>
      Object.values(values ?? {})
        .flat()
        .map((text) => ({ field, text: String(text) })),
    ),
    cases: splitRecords(cases).flatMap(({ json }) => Written.safeParse(parsed(json)).data ?? []),
  };
}

/** A message stands under one answer of a field, so it leaves any other. Comments stay. */
function addExample(document: Document, { field, value, text }: Example): void {
  if (!isMap(document.contents)) document.contents = document.createNode({});
  const values = childOf(document.contents as YAMLMap, field, (node) => (isMap(node) ? node : document.createNode({})));
  const listed = (node: unknown) => {
    if (isSeq(node)) return node;
    const list = new YAMLSeq();
    if (isScalar(node) && node.value !== null) list.add(node);
    return list;
  };
  for (const pair of values.items) {
    const list = listed(pair.value);
    list.items = list.items.filter((item) => !isScalar(item) || String(item.value) !== text);
    pair.value = list;
  }
  for (const key of [value].flat()) childOf(values, key, listed).add(document.createNode(text));
  values.items = values.items.filter((pair) => listed(pair.value).items.length > 0);
}

/** Keys are compared as text, since YAML reads the key `1` as a number and a flow may name a value so. */
function childOf<T>(map: YAMLMap, key: string | number | boolean, shape: (node: unknown) => T): T {
  const pair = map.items.find((it) => String(isScalar(it.key) ? it.key.value : it.key) === String(key));
  const child = shape(pair?.value);
  map.set(pair?.key ?? key, child);
  return child;
}

const Written = z.object({ text: z.string(), asked: z.string().optional() });

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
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
