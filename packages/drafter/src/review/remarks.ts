import { isClassified, matcher, type Text, translation, type Version } from "#engine";
import { renderCause, type Words, words } from "#findings";
import type { Sources } from "#flow";
import type { DraftRemark } from "#protocol";
import type { Change } from "../reply/change.ts";
import { recommendedBy } from "../reply/overreach.ts";
import { isPlan } from "../reply/plan.ts";
import type { GraphState, RuleInBrief } from "../state.ts";
import { firstOf, some } from "./product-words.ts";

interface Draft {
  readonly state: GraphState;
  readonly change: Change;
  /** The files as the reply left them, before anything was dropped. */
  readonly edited: Sources;
  readonly after: Sources;
  readonly version: Version;
  readonly old: Version | undefined;
  readonly withdrawn: readonly RuleInBrief[];
  readonly more: readonly Words[];
}

type ListCode = Parameters<typeof words>[0] & `part/draft-${string}`;

/** A remark that lists names, or none when there are none. */
export const listing = (code: ListCode, names: readonly string[]): Words[] =>
  names.length > 0 ? [{ code, params: { names: some(names) } }] : [];

export const modelsRemarks = (change: Change): DraftRemark[] =>
  (["left_out", "assumed"] as const).flatMap((kind) =>
    (change[kind] ?? []).filter((text) => text.trim()).map((message) => ({ kind, by: "model" as const, message })),
  );

/** What the model says that it left out or assumed, and then what can be seen without taking its word. */
export function remarksOn(draft: Draft): DraftRemark[] {
  const own = (kind: DraftRemark["kind"]) => (what: Words) =>
    ({ kind, by: "senda", message: renderCause(what).message, ...what }) as const;
  return [
    ...modelsRemarks(draft.change),
    ...leftOut(draft).map(own("left_out")),
    ...assumed(draft).map(own("assumed")),
  ];
}

function leftOut({ state, change, edited, after, version, old, withdrawn, more }: Draft): Words[] {
  const { mode, before, reply, unseen = [] } = state;
  const gone = Object.keys({ ...before, ...edited }).filter((name) => !(name in after));
  const faqs = change.edits.flatMap(({ section, name, yaml }) => (section === "faq" && !yaml.trim() ? name : []));
  return [
    ...(isPlan(reply) ? [words("part/draft-small")] : []),
    ...(mode === "new" && before["flows.yaml"]?.trim() ? [words("part/draft-replaces")] : []),
    ...withdrawn.map(({ products, basis }) =>
      words("part/draft-rule-withdrawn", { names: products.map(({ name }) => name), quote: basis?.quote ?? "" }),
    ),
    ...unseen,
    ...listing("part/draft-files-removed", gone),
    ...listing("part/draft-tests-removed", change.remove_tests ?? []),
    ...listing("part/draft-faqs-removed", faqs),
    ...listing("part/draft-skipped", added(skippedBy, version, old)),
    ...listing("part/draft-untranslated", added(untranslatedIn, version, old)),
    ...more,
  ];
}

function assumed({ state, version, old }: Draft): Words[] {
  const bounds = [...version.flow.fields.values()].flatMap((field) => {
    if (field.type !== "number" || field.supplied || field.min === undefined || field.max === undefined) return [];
    const was = old?.flow.fields.get(field.name);
    if (was?.type === "number" && was.min === field.min && was.max === field.max) return [];
    const max = `${field.max} ${firstOf(field.unit)}`.trim();
    return words("part/draft-bounds", { label: firstOf(field.label), min: field.min, max });
  });
  const unpublished = state.attachments.flatMap(({ kind, name }) => (kind === "source" ? name : []));
  return [
    ...bounds,
    ...listing("part/draft-endpoints", added(endpointsOf, version, old)),
    ...listing("part/draft-unpublished", unpublished),
  ];
}

/** The names that `version` has and `old` had not. */
function added(namesOf: (version: Version) => string[], version: Version, old: Version | undefined): string[] {
  const known = new Set(old && namesOf(old));
  return [...new Set(namesOf(version))].filter((name) => !known.has(name));
}

const endpointsOf = ({ flow }: Version) =>
  [...flow.nodes.values()].flatMap((node) => (node.kind === "call" ? node.endpoint : []));

function skippedBy({ flow, knowledge }: Version): string[] {
  const selectors = [...flow.nodes.values()].flatMap((node) => ("selector" in node && node.selector) || []);
  const unclassified = [...knowledge.products.values()].filter(({ id, active }) => active && !isClassified(flow, id));
  const skipped = flow.safe ? selectors.flatMap(({ where }) => unclassified.filter(matcher(where))) : [];
  return skipped.map(({ name }) => firstOf(name));
}

function untranslatedIn(version: Version): string[] {
  const { flow, knowledge } = version;
  const lacks = (text?: Text) => text && flow.languages.some((language) => translation(text, language) === undefined);
  const products = [...recommendedBy(version)].flatMap((id) => knowledge.products.get(id) ?? []);
  return [
    ...products
      .filter(({ columns }) => ["usage", "warnings"].some((key) => lacks(columns.get(key))))
      .map(({ name }) => name),
    ...[...knowledge.faqs.values()].filter(({ answer }) => lacks(answer)).map(({ question }) => question),
  ].map(firstOf);
}
