import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Edge, type Faq, isIdentify, type Path, pathsOf } from "#engine";
import type { Stepped } from "#protocol";
import type { Rehearsal } from "../rehearsal.ts";
import { errorDetails, Mismatch, type RunTest, type TestResult, timeTest } from "../test-result.ts";
import { correctionsOf, expectAsIfSaidFirst } from "./corrections.ts";
import { expectPath } from "./expect-path.ts";
import {
  type Fork,
  forkName,
  forksOf,
  lastLapOf,
  pickFacts,
  resultsIn,
  type ScriptTurn,
  scriptOf,
  stepsOf,
  subjectOf,
} from "./script.ts";
import { ScriptedCustomer } from "./scripted-customer.ts";
import { testTableRows } from "./table-rows.ts";
import { testTimePassing } from "./time-passing.ts";

const MOST_PATHS = 10_000;
const MOST_CORRECTIONS = 2_000;

export type Generated = Awaited<ReturnType<typeof runGeneratedTests>>;

/** The tests that a flow implies: its paths, corrections on them, its tables' rows, its waits, and every example of an edge, a guard or an FAQ. */
export async function runGeneratedTests(rehearsal: Rehearsal, onCase?: (result: TestResult) => void) {
  const { version } = rehearsal.context;
  const { flow } = version;
  const cases: TestResult[] = [];
  const run: RunTest = async (...test) => {
    const result = await timeTest(...test);
    cases.push(result);
    onCase?.(result);
    return result.passed;
  };
  const customer = new ScriptedCustomer(rehearsal);
  const follow = follower(rehearsal, customer);
  const { exhaustive, paths } = pathsOf(flow, MOST_PATHS);
  const firstPaths = new Map<Edge, { fork: Fork; path: Path }>();
  const covered = new Set<Edge>();
  const corrected = new Set<string>();
  const throughTables: Path[] = [];

  for (const path of paths) {
    if (path.nodes.some((id) => isIdentify(flow.nodes.get(id)))) throughTables.push(path);
    let end: Stepped | undefined;
    const passed = await run({ ...aboutPath(path), steps: path.nodes }, async () => {
      end = await follow(path);
      // Given one by one, this path's answers raise another emergency, so they are given at once.
      if (end.state.emergency && !isDeepStrictEqual(end.state.path, path.nodes))
        end = customer.startWith(path, path.facts);
      expectPath(version, path, end.state);
    });
    for (const fork of lastLapOf(flow, path).forks)
      if (!firstPaths.has(fork.edge)) firstPaths.set(fork.edge, { fork, path });
    for (const { edge } of passed ? forksOf(flow, path) : []) covered.add(edge);
    const from = end;
    // A correction is not meant to undo an emergency.
    if (!passed || !from || from.state.emergency || path.guard !== null || path.laps) continue;
    if (corrected.size >= MOST_CORRECTIONS) continue;
    for (const correction of correctionsOf(flow, path, from)) {
      if (corrected.has(correction.id) || corrected.size >= MOST_CORRECTIONS) continue;
      corrected.add(correction.id);
      const about = {
        id: `correction:${correction.id}`,
        kind: "correction",
        name: correction.id,
        steps: path.nodes,
      } as const;
      await run(about, () => expectAsIfSaidFirst(rehearsal, customer, from, correction));
    }
  }
  const untested = await testTableRows(flow, customer, throughTables, run);
  await testTimePassing(rehearsal, customer.atRest, run);
  const unsent = await otherExamples(rehearsal, customer, run, [...firstPaths.values()]);
  for (const faq of version.knowledge.faqs.values()) await faqExamples(rehearsal, run, faq);

  const edges = [...flow.nodes.values()].flatMap(({ id, edges }) =>
    edges.map((edge, index) => ({ node: id, index, edge })),
  );
  const uncovered = edges.filter(({ edge }) => !covered.has(edge)).map(forkName);
  const ofPaths = cases.filter(({ kind }) => kind === "path");
  const notes = [
    !exhaustive && `There are more than ${MOST_PATHS} paths, so ${ofPaths.length} that cover every edge were run.`,
    corrected.size >= MOST_CORRECTIONS && `Only the first ${MOST_CORRECTIONS} corrections were run.`,
    untested.length > 0 &&
      `No true answers lead to ${untested.length} of the table rows, so they were not tested: ${untested.slice(0, 10).join("; ")}.`,
    unsent.length > 0 &&
      `No message can decide these here, so their examples were not sent: ${unsent.slice(0, 10).join("; ")}.`,
    customer.suggested.size > 0 &&
      `${customer.suggested.size} examples were read with doubt, and needed one tap to confirm.`,
  ];
  return {
    cases,
    paths: { total: ofPaths.length, passed: ofPaths.filter(({ passed }) => passed).length, exhaustive },
    edges: { total: edges.length, covered: edges.length - uncovered.length, uncovered },
    notes: notes.filter((note) => note !== false),
  };
}

function aboutPath({ guard, nodes, taken }: Path): Pick<TestResult, "id" | "kind" | "name"> {
  const steps = nodes.map((node, at) => (at < taken.length ? `${node}[${(taken[at] ?? 0) + 1}]` : node));
  if (guard !== null) steps.unshift(`guard[${guard + 1}]`);
  const kind = guard === null ? "path" : "guard";
  const name = (steps.length > 14 ? [...steps.slice(0, 4), "…", ...steps.slice(-9)] : steps).join(" → ");
  return { id: `${kind}:${createHash("sha256").update(JSON.stringify(steps)).digest("hex").slice(0, 16)}`, kind, name };
}

/** Paths come depth first, so each reuses the turns that it shares with the one before. */
function follower(rehearsal: Rehearsal, customer: ScriptedCustomer): (path: Path) => Promise<Stepped> {
  const trail: { key: string; stepped: Stepped }[] = [];
  const keyOf = ({ fork, facts }: ScriptTurn, month?: number) =>
    JSON.stringify([fork?.node, fork?.index, facts, month]);
  return async (path) => {
    let stepped = customer.startFor(path.facts);
    for (const [at, turn] of scriptOf(rehearsal.context.version.flow, path).entries()) {
      const key = keyOf(turn, rehearsal.monthIn(path.facts));
      if (trail[at]?.key !== key) {
        trail.length = at;
        trail.push({ key, stepped: await customer.play(stepped, path, turn) });
      }
      stepped = trail[at]?.stepped ?? stepped;
    }
    return stepped;
  };
}

/** Types each example that no path typed, as the last answer of a path. Returns the forks where it cannot. */
async function otherExamples(
  rehearsal: Rehearsal,
  customer: ScriptedCustomer,
  run: RunTest,
  places: { fork: Fork; path: Path }[],
): Promise<string[]> {
  const { version } = rehearsal.context;
  const unsent = new Set<string>();
  for (const { fork, path } of places) {
    for (const text of fork.edge.examples.filter((each) => !customer.sent.get(fork.edge)?.has(each))) {
      const script = scriptOf(version.flow, path);
      const own = script.find((turn) => turn.fork?.edge === fork.edge);
      const facts = own?.facts ?? pickFacts(path.facts, subjectOf(version.flow, fork));
      const others = Object.keys(path.facts).filter((field) => !Object.hasOwn(facts, field));
      const from = customer.startWith(path, pickFacts(path.facts, others));
      if (Object.keys(facts).length === 0 || from.state.emergency || !customer.sayable(from, path.facts, facts, text)) {
        unsent.add(forkName(fork));
        continue;
      }
      const kind = fork.node === null ? "guard" : "example";
      const id = `${kind}:${fork.node ?? ""}:${fork.edge.to}:${fork.index}:${text}`;
      await run({ id, kind, name: `${forkName(fork)}: "${text}"`, steps: stepsOf(fork) }, async () => {
        const typed = await customer.play(from, path, { fork, facts }, text);
        expectPath(version, path, customer.press(typed, resultsIn(version.flow, path.facts)).state);
      });
    }
  }
  return [...unsent];
}

async function faqExamples(rehearsal: Rehearsal, run: RunTest, { id, examples }: Faq) {
  for (const text of examples) {
    await run({ id: `faq:${id}:${text}`, kind: "faq", name: `${id}: "${text}"` }, async () => {
      const { stepped, read } = await rehearsal.type(rehearsal.start(), text, { faq_id: id });
      const answered = stepped.messages.find(({ faq_id }) => faq_id)?.faq_id;
      if (answered === id) return;
      throw new Mismatch(
        `"${text}" should get the FAQ ${id}, but got ${answered ? `the FAQ ${answered}` : stepped.route}.${errorDetails(read)}`,
        { code: "other_faq", text },
      );
    });
  }
}
