import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { emptySnapshot, isIdentify, step, UNSURE } from "#engine";
import { readSources } from "#flow";
import { quickRandom } from "../support/quick-random.ts";
import { versionOf } from "../support/shop.ts";

// How often a table is right, on cases that it was not made from. SENDA_BENCH_FLOW is a tenant's folder under flows/,
// whose flow starts with the table. Each line of SENDA_BENCH_CASES has the identified field's value, and `signs`.

const { SENDA_BENCH_FLOW: folder, SENDA_BENCH_CASES: file } = process.env;
if (!folder || !file) throw new Error("Set SENDA_BENCH_FLOW and SENDA_BENCH_CASES.");
const version = versionOf((await readSources(dirname(dirname(resolve(folder))), basename(folder))).sources);
const { identifies } = [...version.flow.nodes.values()].find(isIdentify);
const cases = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const random = quickRandom().share;

/** `unknown` is the chance of "I don't know". With `errs`, one of the first three answers is another than the true one. */
function play({ signs }, unknown: number, errs: boolean) {
  const context = { version, live: version };
  const mistaken = errs ? Math.floor(random() * 3) : -1;
  let last = step(context, emptySnapshot("en"), { type: "start", answers: {} });
  let questions = 0;
  for (; last.state.outcomes[identifies] === undefined; questions++) {
    const { field, options } = last.question;
    const others = options.filter(({ value }) => value !== signs[field] && value !== UNSURE);
    const given = questions === mistaken ? others[Math.floor(random() * others.length)].value : signs[field];
    last = step(context, last.snapshot, {
      type: "answers",
      answers: { [field]: random() < unknown ? UNSURE : (given ?? UNSURE) },
    });
  }
  return { value: last.state.outcomes[identifies], questions };
}

console.log(`\n| ${cases.length} cases | Right | Wrong | Questions |\n|---|---|---|---|`);
for (const [name, unknown, errs, rounds] of [
  ["Every sign known", 0, false, 1],
  ["Three in ten unknown", 0.3, false, 50],
  ["One mistaken answer", 0, true, 50],
] as const) {
  const played = cases.flatMap((each) =>
    Array.from({ length: rounds }, () => ({ truth: each[identifies], ...play(each, unknown, errs) })),
  );
  const mean = (of) => played.reduce((sum, each) => sum + Number(of(each)), 0) / played.length;
  const percent = (test) => `${(100 * mean(test)).toFixed(1)}%`;
  const [right, wrong] = [
    percent(({ value, truth }) => value === truth),
    percent(({ value, truth }) => value !== truth && value !== UNSURE),
  ];
  console.log(`| ${name} | ${right} | ${wrong} | ${mean(({ questions }) => questions).toFixed(1)} |`);
}
