import { emptySnapshot, step } from "#engine";
import { check, type Sources } from "#flow";
import { versionOf, writeProject } from "../support/shop.ts";
import { generatedTable } from "../support/table-shop.ts";
import { CONNECTIONS, launchSenda, session } from "./load.ts";
import { alternate, milliseconds, type Ratio } from "./measure.ts";

const [ROWS, SIGNS, QUESTIONS] = [15, 35, 4];

/** The same fields, asked in a fixed order with no table. */
function plain(): Sources {
  const asks = Array.from(
    { length: SIGNS },
    (_, at) => `  s${at}: { ask: s${at}, next: ${at < SIGNS - 1 ? `s${at + 1}` : "found"} }`,
  );
  const flow = generatedTable(ROWS, SIGNS)["flows.yaml"].replace("start: which", "start: s0");
  return {
    "flows.yaml": flow
      .replace(/ {2}which: .*/, asks.join("\n"))
      .replace(/ {2}kind: .*\n/, "")
      .replace("{{ kind }}", "so")
      .replaceAll(/next: (\w+) }/g, "next: $1, example_message: x }"),
  };
}

/** Each customer answers in their own way, so that no turn finds its result remembered. One answer in five is "I don't know". */
const answerOf = (customer: number, turn: number) =>
  ["v0", "v1", "v2", "v3", "unsure"][Math.floor(customer / 5 ** turn) % 5];

/** Milliseconds a turn, in the engine alone. */
function inEngine(sources: Sources, customers: number) {
  const version = versionOf(sources);
  const context = { version, live: version };
  return async () => {
    let turns = 0;
    const spent = await milliseconds(() => {
      for (let customer = 0; customer < customers; customer++) {
        let last = step(context, emptySnapshot("en"), { type: "start", answers: {} });
        for (let turn = 0; last.question && turn < QUESTIONS; turn++, turns++)
          last = step(context, last.snapshot, {
            type: "answers",
            answers: { [last.question.field]: answerOf(customer, turn) },
          });
      }
    });
    return spent / (turns + customers);
  };
}

async function served(): Promise<Ratio> {
  const servers = [];
  for (const shop of [generatedTable(ROWS, SIGNS), plain()]) servers.push(await launchSenda(writeProject({ shop })));
  const [table, fixed] = servers.map(({ url, settled }) => async () => {
    let [left, turns] = [300, 0];
    async function customers() {
      while (left > 0) {
        const [customer, send] = [left--, await session(url)];
        let { question } = await send({ action: "back" });
        turns += 2;
        for (let turn = 0; question && turn < QUESTIONS; turn++, turns++)
          ({ question } = await send({ answers: { [question.field]: answerOf(customer, turn) } }));
      }
    }
    return (
      (await milliseconds(() => Promise.all(Array.from({ length: CONNECTIONS }, customers)).then(settled))) / turns
    );
  });
  const measured = await alternate(7, table, fixed);
  await Promise.all(servers.map(({ stop }) => stop()));
  return {
    name: `a served turn on a table of ${ROWS} by ${SIGNS}, against a plain one`,
    unit: "ms",
    atMost: 2,
    ...measured,
  };
}

export default async function (): Promise<Ratio[]> {
  const [large, small] = [generatedTable(1_000, 200), generatedTable(100, 200)];
  const checking = (sources: Sources) => () =>
    milliseconds(() => {
      if (!check(sources).version) throw new Error("The table does not pass its check.");
    });
  return [
    await served(),
    {
      name: "the same in the engine alone",
      unit: "ms",
      ...(await alternate(9, inEngine(generatedTable(ROWS, SIGNS), 1_000), inEngine(plain(), 1_000))),
    },
    {
      name: "a turn on 1,000 rows of 200 signs, against 100 rows",
      unit: "ms",
      atMost: 12,
      ...(await alternate(7, inEngine(large, 25), inEngine(small, 25))),
    },
    {
      name: "check those 1,000 rows, against 100",
      unit: "ms",
      atMost: 12,
      ...(await alternate(5, checking(large), checking(small))),
    },
  ];
}
