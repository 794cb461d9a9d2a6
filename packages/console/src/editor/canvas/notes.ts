import {
  computedOf,
  type Data,
  dictOf,
  getIn,
  namesOf,
  nodesOf,
  type Project,
  rulesOf,
  signsOf,
  tableFileOf,
  testedIn,
  textOf,
  waysOf,
  withSources,
} from "#edit";

/** A line at the foot of a step's card. */
export type Note =
  | { readonly kind: "computed" | "packs"; readonly name: string }
  | { readonly kind: "table"; readonly rows: number; readonly signs: number }
  | { readonly kind: "later"; readonly after: Data }
  | { readonly kind: "never"; readonly products: readonly string[] };

/** The step's own values come first, and then those that they are computed from. */
const MOST_FORMULAS = 3;

const textsIn = (text: Data | undefined) => [text, ...dictOf(text).values()].flatMap((each) => textOf(each) ?? []);

/** A step's table, its later question, the computed values that it tells or tests, its packs, and the products that its own never go with. */
export function notesOf(project: Project, id: string | undefined): Note[] {
  const data = id === undefined ? undefined : nodesOf(project).get(id)?.data;
  if (id === undefined || !data) return [];
  const need = namesOf(getIn(data, ["quantity", "field"]));
  const own = namesOf(data.get("recommend"));
  const rules = own.length > 0 ? rulesOf(project).map((rule) => namesOf(rule.data.get("never_together"))) : [];
  const rivals = own.flatMap((product) =>
    rules.flatMap((ids) => (ids.includes(product) ? ids.filter((it) => it !== product) : [])),
  );
  const { rows, signs } = signsOf(project.get(tableFileOf(data) ?? ""));
  const after = data.get("feedback_after");
  return [
    ...(data.has("identify") ? [{ kind: "table", rows: rows.size, signs: signs.length } as const] : []),
    ...(after ? [{ kind: "later", after } as const] : []),
    ...computedAt(project, id, data, need).map((name): Note => ({ kind: "computed", name })),
    ...need.map((name): Note => ({ kind: "packs", name })),
    ...(rivals.length > 0 ? [{ kind: "never", products: [...new Set(rivals)] } as const] : []),
  ];
}

function computedAt(project: Project, id: string, data: Data, need: readonly string[]): string[] {
  const computed = computedOf(project);
  if (computed.size === 0) return [];
  const shown = ["text", "say", "try", "confirm"]
    .flatMap((key) => textsIn(getIn(data, [key])))
    .flatMap((text) => [...text.matchAll(/\{\{([^{}|]*)/g)].map(([, name = ""]) => name.trim()));
  const tested = [getIn(data, ["recommend", "where"]), ...waysOf(project, id).map(({ when }) => when)].flatMap(
    testedIn,
  );
  return withSources(project, [...shown, ...need, ...tested])
    .filter((name) => computed.has(name))
    .slice(0, MOST_FORMULAS);
}
