import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { compile, sourcePath } from "#flow";
import { diagramOf } from "#map";
import type { ModelDraftView, ProposedRule } from "#protocol";
import { cautionsBetween, cautionsText } from "#release";
import { changedNames } from "./state.ts";

/** A draft for a terminal. One that waits shows its map, each new file in full, and the diff of each other. */
export function modelDraftText(draft: ModelDraftView): string {
  const { id, tenant, status, before, after, notice, findings } = draft;
  const names = after ? changedNames(before, after) : [];
  const why = notice
    ? [notice.detail, ...(["files_changed", "declined"].includes(notice.code) ? [] : findings)].join("\n")
    : "";
  const hasProducts = Object.keys(after ?? {}).some((name) => /^(products|catalogue)\./.test(name));
  const hint = "This tenant has no products to recommend. To give it some, draft with --from products.csv.";
  const texts: Partial<Record<typeof status, () => (string | null)[]>> = {
    waiting: () => {
      const files = names.map((name) => fileText(draft, name));
      return [modelDraftOutline(draft), ...files, hasProducts ? null : hint, ...review(draft), cautions(draft), why];
    },
    written: () => [
      names.map((name) => `${name in (after ?? {}) ? "wrote  " : "removed"}  ${sourcePath(name, tenant)}`).join("\n"),
      `Draft ${id} passed the check and ${draft.tests} tests, and was written as approved.`,
    ],
    rejected: () => [`Draft ${id} was rejected. Nothing was written.`],
    failed: () => [why, `Draft ${id} failed. Nothing was written.`],
  };
  const parts = texts[status]?.() ?? [`Draft ${id} is ${status}.`];
  return harmless(parts.filter(Boolean).join("\n\n"));
}

/** An escape code or a change of direction could show the person other words than those that they approve. */
const harmless = (text: string) => text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");

const andMore = (count: number) => (count > 0 ? [`and ${count} more`] : []);

function review({ left_out, rules, uncovered: { products, count } }: ModelDraftView): string[] {
  const list = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  - ${line}`)].join("\n") : "";
  const remarks = (kind: string) => left_out.flatMap((each) => (each.kind === kind ? each.message : []));
  const warned = products.map(
    ({ name, warnings, recommended }) => `${name}${recommended ? " (recommended)" : ""}: ${warnings}`,
  );
  return [
    list("Left out:", remarks("left_out")),
    list("Assumed:", remarks("assumed")),
    ...rules.map(proposedRuleText),
    list("No safety rule covers these warnings:", [...warned, ...andMore(count - products.length)]),
  ];
}

export function proposedRuleText(rule: ProposedRule): string {
  const { id, kind, verdict, products, product_count, where, only_if, because, basis } = rule;
  const names = [...products.map(({ name }) => name), ...andMore(product_count - products.length)].join(", ");
  const effects = { only_if: `Only if ${only_if?.en}`, never_together: "Never together", safe: "Safe for anyone" };
  const lines = [
    `Safety rule ${id} (${verdict ?? "to confirm or reject"})`,
    names,
    where && `And any later product with ${where.en}`,
    effects[kind],
    because && `Customers are told: ${because.en}`,
    basis ? `Rests on "${basis.quote}" (${basis.name ?? "your description"})` : "Rests on none of your words.",
    ...products.map(({ name, warnings }) => kind === "safe" && warnings && `${name} warns: ${warnings}`),
  ];
  return harmless(lines.filter(Boolean).join("\n  "));
}

function cautions({ tenant, before, after }: ModelDraftView): string {
  const found = after && cautionsBetween({ tenant, before, after });
  return found ? cautionsText(found) : "";
}

function fileText({ tenant, before, after }: ModelDraftView, name: string): string {
  const [path, old, fresh] = [sourcePath(name, tenant), before[name], after?.[name]];
  if (old === undefined) return `=== ${path} (new)\n${fresh}`.trimEnd();
  const options = { headerOptions: FILE_HEADERS_ONLY, context: 3 };
  const to = fresh === undefined ? "/dev/null" : path;
  return createTwoFilesPatch(path, to, old, fresh ?? "", undefined, undefined, options).trimEnd();
}

/** The map as a tree. A node that several ways reach is drawn once. */
export function modelDraftOutline({ after, tenant }: ModelDraftView): string | null {
  const version = after && compile(after, tenant).version;
  if (!version) return null;
  const { boxes, arrows } = diagramOf(version);
  type Box = (typeof boxes)[number];
  const words = (lines: Box["lines"]) => lines.map(({ text }) => text).join(" · ");
  const drawn = new Set<Box>();

  function draw(box: Box, indent: string): string {
    if (drawn.has(box)) return `${box.node} (above)`;
    drawn.add(box);
    const exits = arrows.filter(({ from }) => from === box);
    const branches = exits.map(({ to, lines }, at) => {
      const [fork, rail] = at === exits.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
      return `${indent}${fork}${lines.length > 0 ? `[${words(lines)}] ` : ""}${draw(to, indent + rail)}`;
    });
    return [words(box.lines), ...branches].join("\n");
  }
  const roots = boxes.filter((box) => !arrows.some(({ to }) => to === box));
  return roots.map((box) => draw(box, "")).join("\n");
}
