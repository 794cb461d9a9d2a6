import { formatFinding } from "#flow";
import type { Exploration } from "#protocol";
import type { TestResult } from "../test-result.ts";
import type { Changes, TestReport } from "./report.ts";

type Run = TestReport["tenants"][number];

const KINDS: Record<TestResult["kind"], string> = {
  path: "paths",
  example: "further examples",
  guard: "guards",
  faq: "FAQ examples",
  correction: "corrections",
  row: "table rows",
  time: "time passing",
  golden: "golden conversations",
  sequence: "promises in sequences",
};

interface Limits {
  readonly items: number;
  readonly width: number;
}

const TERMINAL: Limits = { items: 10, width: 160 };
const FILE: Limits = { items: Infinity, width: Infinity };

/** For a terminal: the first failures and the totals, however many cases there are. Findings are only counted. */
export function briefTestText(report: TestReport): string {
  const tenants = report.tenants.map((run) => {
    const cases = casesOf(report, run);
    const failed = cases.filter(({ passed }) => !passed);
    // One broken edge fails hundreds of paths in the same way, and must not hide the other faults.
    const seen = new Set<string | undefined>();
    const distinct = failed.filter(({ failure }) => !seen.has(failure) && seen.add(failure));
    const shown = [...distinct.filter(isGolden), ...distinct.filter((it) => !isGolden(it))].slice(0, TERMINAL.items);
    const failures = shown.map((it) =>
      [`FAIL ${it.kind}: ${shorten(it.name, TERMINAL)}`, ...failureLines(it)].join("\n     "),
    );
    return [[...failures, ...more(failed.length - shown.length)], totals(run, cases, TERMINAL)];
  });
  return paragraphs([...tenants.flat(), changeLines(report.changes, TERMINAL)]);
}

/** For a file: the totals, then every case with its result and its time. */
export function fullTestText(report: TestReport): string {
  const tenants = report.tenants.flatMap((run) => {
    const cases = casesOf(report, run);
    const kinds = byKind(cases).map(([label, own]) => [`${run.tenant}: ${label}`, ...own.flatMap(caseLines)]);
    return [totals(run, cases, FILE), run.findings.map((finding) => formatFinding(finding)), ...kinds];
  });
  return `${paragraphs([changeLines(report.changes, FILE), ...tenants])}\n`;
}

function failureLines({ failure, breach }: TestResult): string[] {
  if (!failure) return [];
  // A breach has a line for each of its events.
  return (breach ? failure.split("\n") : [failure]).map(oneLine);
}

function caseLines(result: TestResult): string[] {
  const { name, passed, ms } = result;
  const head = `  ${passed ? "pass" : "FAIL"} ${ms.toFixed(1).padStart(9)} ms  `;
  return [head + oneLine(name), ...failureLines(result).map((line) => " ".repeat(head.length) + line)];
}

function totals(run: Run, cases: readonly TestResult[], limits: Limits): string[] {
  const { tenant, passed, model, edges, exploration, notes, findings } = run;
  if (findings.length > 0)
    return [`${oneLine(tenant)}: FAILED. No test can run until the errors in its files are mended.`];
  const row = (label: string, good: number, all: number) => `  ${label.padEnd(22)}${good}/${all}`;
  const time = (cases.reduce((total, { ms }) => total + ms, 0) / 1000).toFixed(1);
  return [
    `${tenant}: ${passed ? "passed" : "FAILED"} (model: ${model}, ${time} s)`,
    ...byKind(cases).map(([label, own]) => row(label, own.filter((result) => result.passed).length, own.length)),
    row("edges covered", edges.covered, edges.total),
    ...listed(edges.uncovered, limits, (edge) => `not covered: ${shorten(edge, limits)}`),
    ...(exploration ? [`  ${howFar(exploration)}`] : []),
    ...notes.map((note) => `  ${oneLine(note)}`),
  ];
}

const howFar = ({ depth, states, events, walks }: Exploration) =>
  `Explored to depth ${depth}, then by ${walks} random walks: ${states} states in ${events} events.`;

function changeLines(changes: Changes | undefined, limits: Limits): string[] {
  if (!changes) return [];
  const { broke, mended, added, removed } = changes;
  const lines = (label: keyof Changes) =>
    listed(changes[label], limits, (it) => `${label}: ${shorten(`${it.tenant} ${it.kind}: ${it.name}`, limits)}`);
  return [
    `Since the earlier report: ${broke.length} broke, ${mended.length} mended, ${added.length} added, ${removed.length} removed`,
    ...lines("broke"),
    ...lines("mended"),
    ...lines("removed"),
  ];
}

function listed<T>(items: readonly T[], limits: Limits, line: (item: T) => string): string[] {
  const shown = items.slice(0, limits.items).map((item) => `    ${line(item)}`);
  return [...shown, ...more(items.length - shown.length)];
}

function byKind(cases: readonly TestResult[]): [label: string, cases: TestResult[]][] {
  return Object.entries(KINDS).flatMap(([kind, label]) => {
    const own = cases.filter((result) => result.kind === kind);
    return own.length > 0 ? [[label, own]] : [];
  });
}

/** Cuts out the middle, since paths differ at their ends. */
function shorten(text: string, { width }: Limits): string {
  const letters = [...oneLine(text)];
  if (letters.length > width) letters.splice(width / 2, letters.length - width, "…");
  return letters.join("");
}

const casesOf = ({ cases }: TestReport, run: Run) => cases.filter(({ tenant }) => tenant === run.tenant);
const isGolden = ({ kind }: TestResult) => kind === "golden";
const more = (count: number) => (count > 0 ? [`    … and ${count} more, which --report lists`] : []);
const paragraphs = (blocks: string[][]) => blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n");

/** An escape code in a name must not drive the terminal. */
const oneLine = (text: string) => text.replace(/\p{Cc}+/gu, " ");
