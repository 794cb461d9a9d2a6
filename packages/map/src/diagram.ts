import type { Computed, Edge, Flow, FlowNode, Knowledge, Version } from "#engine";
import {
  askedAt,
  byStep,
  fitAt,
  isIdentify,
  isUrgent,
  labelsOf,
  ownsField,
  rivalsOf,
  type StepTable,
  type Text,
} from "#engine";
import { type BoxKind, LOOKS } from "./looks.ts";
import { MapWording } from "./wording.ts";

const MOST_PARAGRAPHS = 8;
const MOST_RIVALS = 5;

export interface Line {
  readonly text: string;
  /** A `detail` is cut short where there is little room. */
  readonly role: "caption" | "main" | "detail" | "condition" | "outcome";
}

export interface Box {
  /** An id that is safe in any syntax, unlike a node's. */
  readonly key: string;
  readonly kind: BoxKind;
  readonly lines: readonly Line[];
  readonly node?: string;
  /** A position in the flow's `guards`. */
  readonly guard?: number;
  /** The included file that holds the node, or that the box stands for. */
  readonly file?: string;
  /** The nodes that are folded into it. */
  readonly holds?: readonly string[];
}

export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  /** Its position among the edges of `from`. */
  readonly index: number;
  readonly lines: readonly Line[];
  readonly back?: boolean;
}

/** All that a map says, in one language, before it is given a format. The first box is the start. */
export type Diagram = ReturnType<typeof diagramOf>;

type Exit = Pick<Arrow, "index" | "lines" | "back"> & { readonly to: string };

/** Each included file is one box, unless it is among those `open`, where `*` stands for all. */
export function diagramOf(
  { flow, knowledge }: Version,
  language = flow.languages[0],
  open: readonly string[] = ["*"],
  { showsIds = true } = {},
) {
  const wording = new MapWording(flow, language);
  const nameOf = (kind: BoxKind) => wording.plain(LOOKS[kind].name);
  const captionOf = (kind: BoxKind, id: string) =>
    linesOf("caption", showsIds ? `${nameOf(kind)} · ${id}` : nameOf(kind));
  const title = wording.plain(flow.name);
  const labels = labelsOf({ flow, knowledge }, language).nodes;
  const boxes: Box[] = [];
  const exits: (Exit & { from: Box })[] = [];
  const add = (box: Box, own: readonly Exit[]) => {
    boxes.push(box);
    for (const exit of own) exits.push({ from: box, ...exit });
  };

  const opening = [...linesOf("caption", nameOf("start")), ...linesOf("main", title)];
  add({ key: "start", kind: "start", lines: opening }, [{ to: flow.start, index: 0, lines: [] }]);
  let numbered = flow.guards.length > 1;
  for (const [at, node] of [...flow.nodes.values()].entries()) {
    const kind = isUrgent(node) ? "urgent" : node.kind;
    const lines = [
      ...captionOf(kind, node.id),
      ...byStep(BODIES, node, { wording, products: knowledge.products, labels }),
      ...linesOf("detail", node.image ? wording.word("picture") : ""),
      ...linesOf(
        "condition",
        node.feedbackAfter ? `${wording.word("later")} ${wording.duration(node.feedbackAfter)}` : "",
      ),
      ...linesOf("outcome", node.result ? wording.word(node.result) : ""),
    ];
    const ordered = orderMatters(node.edges, flow);
    numbered ||= ordered;
    const own = node.edges.flatMap((edge, index) =>
      exitsOf(edge, index, labelOf(edge, node, wording, ordered ? `${index + 1} · ` : ""), wording),
    );
    // One that leads back to its own node is told inside the box.
    const inward = own.filter(({ to }) => to === node.id);
    lines.push(...inward.flatMap((exit) => linesOf("detail", exit.lines.map(({ text }) => text).join(": "))));
    add(
      { key: `n${at}`, kind, node: node.id, file: node.file, lines },
      own.filter((exit) => !inward.includes(exit)),
    );
  }
  for (const [guard, { when, to }] of flow.guards.entries()) {
    const caption = flow.guards.length > 1 ? `${guard + 1} · ${nameOf("guard")}` : nameOf("guard");
    const lines = [...linesOf("caption", caption), ...linesOf("main", ...wording.condition(when))];
    add({ key: `g${guard}`, kind: "guard", guard, lines }, [{ to, index: 0, lines: [] }]);
  }
  for (const [at, computed] of [...(flow.computed?.values() ?? [])].entries()) {
    const lines = [...captionOf("computed", computed.name), ...computedLines(computed, wording)];
    add({ key: `c${at}`, kind: "computed", lines }, []);
  }

  const byNode = new Map(boxes.map((box) => [box.node, box]));
  const whole = { boxes, arrows: exits.map((exit) => ({ ...exit, to: byNode.get(exit.to) as Box })) };
  const shown = fold(whole, open, (file, holds) => [
    ...linesOf("caption", nameOf("file")),
    ...linesOf("main", file),
    ...linesOf("detail", `${wording.word("steps")}: ${holds.length}`),
  ]);
  const kinds = (Object.keys(LOOKS) as BoxKind[])
    .filter((kind) => kind !== "start" && shown.boxes.some((box) => box.kind === kind))
    .map((kind) => ({ kind, name: nameOf(kind) }));
  const notes: string[] = [];
  if (numbered) notes.push(wording.word("order"));
  if (shown.arrows.some(({ lines }) => lines.some(({ role }) => role === "outcome")))
    notes.push(wording.word("outcome"));
  if ([...flow.nodes.values()].some(ownsField)) notes.push(wording.word("doubt"));
  return { title, language, ...shown, legend: { title: wording.word("legend"), kinds, notes } };
}

/** A way back is two arrows: back, and on. */
function exitsOf({ to, back }: Edge, index: number, lines: Line[], wording: MapWording): Exit[] {
  if (!back) return [{ to, index, lines }];
  const laps = linesOf("condition", `${wording.word("back")} ${back.atMost}×`);
  return [
    { to: back.to, index, back: true, lines: [...lines, ...laps] },
    { to, index, lines: [...lines, ...linesOf("condition", wording.word("spent"))] },
  ];
}

function fold(
  { boxes, arrows }: { boxes: Box[]; arrows: Arrow[] },
  open: readonly string[],
  linesFor: (file: string, holds: string[]) => Line[],
) {
  const folded = new Map<string, string[]>();
  for (const { file, node = "" } of open.includes("*") ? [] : boxes)
    if (file !== undefined && !open.includes(file)) (folded.get(file) ?? folded.set(file, []).get(file))?.push(node);
  const files = new Map(
    [...folded].map(([file, holds], at): [string | undefined, Box] => [
      file,
      { key: `f${at}`, kind: "file", file, holds, lines: linesFor(file, holds) },
    ]),
  );
  const shown = (box: Box) => files.get(box.file) ?? box;
  // What leaves a file for one box is one arrow, with no words.
  const kept = new Map<Arrow | string, Arrow>();
  for (const arrow of arrows) {
    const [from, to] = [shown(arrow.from), shown(arrow.to)];
    if (from === arrow.from) kept.set(arrow, { ...arrow, to });
    else if (from !== to) kept.set(`${from.key} ${to.key}`, { from, to, index: 0, lines: [] });
  }
  return { boxes: [...new Set(boxes.map(shown))], arrows: [...kept.values()] };
}

const said = ({ text }: { text: Text }, { wording }: Context) => linesOf("main", ...paragraphsOf(wording.said(text)));
const mainAndDetail = (main: string, ...details: string[]) => [
  ...linesOf("main", main),
  ...linesOf("detail", ...details),
];

interface Context {
  /** What staff call each step. */
  readonly labels: Readonly<Record<string, string>>;
  readonly wording: MapWording;
  readonly products: Knowledge["products"];
}

const BODIES: StepTable<Context, Line[]> = {
  ask: said,
  confirm: said,
  try: said,
  say: said,
  branch: () => [],
  recommend(node, { wording, products }) {
    const first = node.products.slice(0, node.selector?.limit);
    const more = node.products.length - first.length;
    const nameOf = (id: string) => wording.plain(products.get(id)?.name ?? { und: id });
    const names = first.map(
      (id) => `• ${nameOf(id)}${products.get(id)?.active ? "" : ` (${wording.word("inactive")})`}`,
    );
    const fit = fitAt(node);
    const rivals = [...new Set(node.products.flatMap((id) => [...rivalsOf(wording.flow, id).keys()]))];
    const apart = rivals.slice(0, MOST_RIVALS).map(nameOf).join(", ") + (rivals.length > MOST_RIVALS ? ", …" : "");
    return [
      ...linesOf("main", ...names, more > 0 ? `+ ${more}` : ""),
      ...linesOf("condition", fit ? `${wording.word("fitting")} ${wording.fit(fit).join(" ")}` : ""),
      ...linesOf("detail", wording.said(node.text ?? {})),
      ...linesOf("condition", node.quantity ? `${wording.word("packs")} ‹${wording.label(node.quantity.field)}›` : ""),
      ...linesOf("condition", apart && `${wording.word("never")} ${apart}`),
    ];
  },
  approve: ({ fills, inputs }, { wording }) => mainAndDetail(wording.labels(fills), wording.labels(inputs)),
  call: ({ endpoint, fills }, { wording }) => mainAndDetail(endpoint, wording.labels(fills)),
  assess: ({ inputs, fills }, { wording }) => mainAndDetail(wording.labels(inputs), wording.labels(fills)),
  identify({ identifies, table: { file, candidates, signs }, atMost }, { wording }) {
    const size = `${wording.word("rows")}: ${candidates.length} · ${wording.word("signs")}: ${signs.length}`;
    return [
      ...mainAndDetail(wording.label(identifies), file),
      ...linesOf("condition", size, `${wording.word("questions")} ${atMost}`),
    ];
  },
  wait: ({ duration, text = {} }, { wording }) => mainAndDetail(wording.duration(duration), wording.said(text)),
  handoff({ id, reason, text = {}, collect }, { wording, labels }) {
    const collects = collect.length > 0 ? `${wording.word("collects")}: ${wording.labels(collect)}` : "";
    return mainAndDetail(labels[id] ?? reason, wording.said(text), collects);
  },
};

function computedLines(computed: Computed, wording: MapWording): Line[] {
  const { name, unit, round } = computed;
  const inUnit = unit ? `${wording.word("unit")} ${wording.plain(unit)}` : "";
  const formula = wording.formula(computed);
  return [
    ...linesOf("main", wording.label(name), ...(formula.length > MOST_PARAGRAPHS ? [formula.join("; ")] : formula)),
    ...linesOf("detail", round ? `${wording.word("rounded")} ${wording.figure(computed, round)}` : inUnit),
  ];
}

/** A short list keeps its lines. A long one runs on, so that it is cut short as a whole. */
function paragraphsOf(text: string): string[] {
  const lines = text.split(/\n+/);
  return lines.length > MOST_PARAGRAPHS ? [text] : lines;
}

function labelOf({ when, outcome = {} }: Edge, node: FlowNode, wording: MapWording, number: string): Line[] {
  const fallback = node.edges.length > 1 ? [wording.word("otherwise")] : [];
  const condition = when ? wording.condition(when, isIdentify(node) ? node.identifies : askedAt(node)) : fallback;
  return [
    ...linesOf("condition", ...condition.map((text, at) => (at === 0 ? number + text : text))),
    ...linesOf("outcome", ...Object.entries(outcome).map(([name, value]) => `⇒ ${wording.statement(name, value)}`)),
  ];
}

/** False when no answer could fit two of the conditions, where numbers would only be noise. */
function orderMatters(edges: readonly Edge[], flow: Flow): boolean {
  const conditions = edges.flatMap(({ when }) => when ?? []);
  if (edges.slice(0, -1).some(({ when }) => !when)) return true;
  if (conditions.length < 2) return false;
  const fields = new Set<string>();
  const values = [];
  for (const when of conditions) {
    if (when.kind !== "test" || when.test.kind !== "one_of" || flow.fields.get(when.field)?.type === "list")
      return true;
    fields.add(when.field);
    values.push(...when.test.values);
  }
  return fields.size > 1 || new Set(values).size < values.length;
}

/** Each on one line, without the characters that XML cannot hold and a terminal would obey. */
function linesOf(role: Line["role"], ...texts: string[]): Line[] {
  return texts
    .map((text) => ({ role, text: text.replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ").trim() }))
    .filter(({ text }) => text !== "");
}
