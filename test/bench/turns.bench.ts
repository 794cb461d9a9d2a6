import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { modelServer } from "../support/model-server.ts";
import { scratchFolder } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { converse, launch, launchSenda, session } from "./load.ts";
import { alternate, median, milliseconds, type Ratio } from "./measure.ts";

const LEAST = fileURLToPath(new URL("baselines/least-server.js", import.meta.url));

/** To a product, a correction, and to another product. */
const ANSWERS = [
  { location: "outdoor" },
  { can_find_nest: true },
  { pets: false },
  { pets: true },
  { location: "indoor" },
];

async function throughput(name: string, atLeast: number, conversations: number, modelUrl?: string): Promise<Ratio> {
  const messages = ANSWERS.map((answers) => (modelUrl ? { text: JSON.stringify(answers) } : { answers }));
  const senda = await launchSenda(
    writeProject({ shop: SHOP }),
    modelUrl && { SENDA_MODEL: "openai:bench", SENDA_MODEL_BASE_URL: modelUrl },
  );
  await converse(senda.url, conversations, messages);
  // A session grows turn by turn, so its mean size over its writes is a little over half its last.
  const bytes = Math.round((await senda.sessionBytes()) * 0.6);
  const least = await launch([
    LEAST,
    join(scratchFolder(), "least.db"),
    String(bytes),
    ...(modelUrl ? [modelUrl] : []),
  ]);
  await converse(least.url, conversations, messages);

  const perSecond = (url: string, settled?: () => Promise<void>) => async () =>
    (conversations * (messages.length + 1) * 1000) /
    (await milliseconds(() => converse(url, conversations, messages).then(settled)));
  const measured = await alternate(5, perSecond(senda.url, senda.settled), perSecond(least.url));
  await Promise.all([senda.stop(), least.stop()]);
  return { name, unit: "turns/s", atLeast, ...measured };
}

async function typed(): Promise<Ratio> {
  const model = await modelServer(({ text }) => {
    model.requests.length = 0;
    const updates = Object.entries(JSON.parse(text)).map(([field, value]) => ({
      field,
      value,
      quote: text,
      certain: true,
    }));
    return { route: "diagnose", updates, faq_id: null, product_id: null };
  });
  return throughput(
    "typed turns, against the least Express, LangGraph, ChatOpenAI and SQLite program",
    0.8,
    120,
    model.url,
  ).finally(model.close);
}

async function longSession(): Promise<Ratio> {
  const senda = await launchSenda(writeProject({ shop: SHOP }));
  const times: number[][] = [];
  for (let round = 0; round < 9; round++) {
    const send = await session(senda.url);
    const own = [0];
    for (let turn = 0; turn < 402; turn++)
      own.push(await milliseconds(() => send({ answers: ANSWERS[turn % ANSWERS.length] })));
    times.push(own);
  }
  await senda.stop();
  // The first session warms the server. Five turns around each are one round of the same five answers.
  const around = (turn: number) => median(times.slice(1).flatMap((own) => own.slice(turn - 2, turn + 3)));
  return {
    name: "turn 400 of a session, against turn 5",
    unit: "ms",
    atMost: 3,
    value: around(400),
    against: around(5),
  };
}

export default async function (): Promise<Ratio[]> {
  return [
    await throughput("button turns, against bare Express with one durable SQLite row", 0.6, 400),
    await typed(),
    await longSession(),
  ];
}
