import { setTimeout as sleep } from "node:timers/promises";
import { call, customer } from "../support/customer.ts";
import { eventStream } from "../support/event-stream.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { launchSenda } from "./load.ts";
import { milliseconds, type Ratio } from "./measure.ts";
import { sharedStores } from "./shared-stores.ts";

const TOKEN = "the-token-of-this-benchmark";

/** Counts, which no machine's speed changes. Each is set against its limit. */
export default async function measure(): Promise<Ratio[]> {
  const { env, requests, stop } = await sharedStores();
  const senda = await launchSenda(writeProject({ shop: SHOP }), { ...env, SENDA_ADMIN_TOKEN: TOKEN });
  async function inAMinute(): Promise<number> {
    await sleep(10_000);
    const before = requests.length;
    await sleep(60_000);
    return requests.length - before;
  }
  await customer(senda.url);
  const idle = await inAMinute();

  const streams = [];
  for (let count = 0; count < 1_000; count++)
    streams.push(await eventStream(senda.url, await customer(senda.url, "shop", { answers: { location: "indoor" } })));
  const streaming = await inAMinute();

  await customer(senda.url, "shop", { answers: { poisoning: true } });
  const inbox = () =>
    call("GET", `${senda.url}/v1/admin/tenants/shop/sessions?needs_human=true`, undefined, {
      authorization: `Bearer ${TOKEN}`,
    });
  const arrival = await milliseconds(async () => {
    while ((await inbox()).body.items.length === 0) await sleep(20);
  });
  for (const { close } of streams) close();
  await senda.stop();
  await stop();
  return [
    {
      name: "all S3 requests of an idle server, against the limit",
      unit: "a minute",
      atMost: 1,
      value: idle,
      against: 6,
    },
    {
      name: "those that 1,000 idle streams add",
      unit: "a second",
      atMost: 1,
      value: (streaming - idle) / 60,
      against: 5,
    },
    { name: "a hand-off's way to the inbox meanwhile", unit: "ms", atMost: 1, value: arrival, against: 2_000 },
  ];
}
