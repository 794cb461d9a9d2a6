import { setTimeout as sleep } from "node:timers/promises";
import { customer } from "../support/customer.ts";
import { eventStream } from "../support/event-stream.ts";
import { receiver } from "../support/receiver.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { launchSenda } from "./load.ts";
import { median, type Ratio } from "./measure.ts";
import { sharedStores } from "./shared-stores.ts";

const MINUTES = 10;
const SAMPLES_A_MINUTE = 12;
const CUSTOMERS = 6;

/** Conversations that cross both servers, each with a stream. One in five is an emergency, and one in five is erased. */
export default async function measure(): Promise<Ratio[]> {
  const [{ env, requests, stop }, hook] = await Promise.all([sharedStores(), receiver()]);
  const root = writeProject({ shop: { ...SHOP, "tenant.yaml": `webhook: { url: "${hook.url}" }` } });
  const servers = [await launchSenda(root, env), await launchSenda(root, env)];
  const alarmed: string[] = [];
  let [conversations, isOver] = [0, false];

  async function converse(): Promise<void> {
    const number = conversations++;
    const [here, there] = [number % 2, 1 - (number % 2)].map((at) => servers[at].url);
    const own = await customer(here);
    const stream = await eventStream(there, own);
    const last = number % 5 === 0 ? { answers: { poisoning: true } } : { answers: { can_find_nest: false } };
    for (const [at, message] of [{ answers: { location: "outdoor" } }, { text: `words ${number}` }, last].entries()) {
      const { status, body } = await own.send(message, at % 2 ? there : here);
      if (status !== 200) throw new Error(`A turn failed: ${JSON.stringify(body)}`);
      await sleep(200);
    }
    if (number % 5 === 0) alarmed.push(own.id);
    if (number % 5 === 1) await own.erase();
    stream.close();
  }

  const samples: number[][] = [];
  async function sample(): Promise<void> {
    while (samples.length < MINUTES * SAMPLES_A_MINUTE) {
      await sleep(60_000 / SAMPLES_A_MINUTE);
      samples.push(servers.map((server) => server.megabytes()));
      requests.length = 0;
    }
    isOver = true;
  }
  const keepTalking = async () => {
    while (!isOver) await converse();
  };
  await Promise.all([sample(), ...Array.from({ length: CUSTOMERS }, keepTalking)]);
  await sleep(25_000);
  await Promise.all(servers.map((server) => server.stop()));
  await Promise.all([stop(), hook.close()]);

  const inMinute = (minute: number, at: number) =>
    median(samples.slice((minute - 1) * SAMPLES_A_MINUTE, minute * SAMPLES_A_MINUTE).map((each) => each[at]));
  const told = new Set(hook.requests.map(({ body }) => JSON.parse(body).session_id));
  return [
    ...servers.map((_, at) => ({
      name: `server ${at + 1}'s resident memory in minute ${MINUTES}, against minute 3, over ${conversations} conversations`,
      ...{ unit: "MB", atMost: 1.15, value: inMinute(MINUTES, at), against: inMinute(3, at) },
    })),
    {
      name: "emergencies told, against all",
      unit: "",
      atLeast: 1,
      value: alarmed.filter((id) => told.has(id)).length,
      against: alarmed.length,
    },
  ];
}
