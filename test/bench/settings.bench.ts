import { setTimeout as sleep } from "node:timers/promises";
import { call, customer } from "../support/customer.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { launchSenda } from "./load.ts";
import { milliseconds, type Ratio } from "./measure.ts";
import { sharedStores } from "./shared-stores.ts";

const TOKEN = "the-token-of-this-benchmark";
const CHANGES = 20;
const CUSTOMERS = 100;

/** Two servers on S3 and PostgreSQL. One is told of each change, and the other is watched. */
export default async function measure(): Promise<Ratio[]> {
  const { env, requests, stop } = await sharedStores();
  const root = writeProject({ shop: SHOP });
  const told = await launchSenda(root, { ...env, SENDA_ADMIN_TOKEN: TOKEN });
  const watched = await launchSenda(root, env);

  const delays: number[] = [];
  for (let radius = 1; radius <= CHANGES; radius++) {
    const delay = await milliseconds(async () => {
      const path = `${told.url}/v1/admin/tenants/shop/settings`;
      await call("PATCH", path, { theme: { radius } }, { authorization: `Bearer ${TOKEN}` });
      while ((await call("GET", `${watched.url}/v1/tenants/shop`)).body.theme.radius !== String(radius)) await sleep(5);
    });
    delays.push(delay);
  }

  await sleep(2_000);
  const before = requests.length;
  for (let count = 0; count < CUSTOMERS; count++) await (await customer(watched.url)).press({ location: "indoor" });
  const reads = requests.slice(before).filter((request) => /\/(settings|tenants)\.json/.test(request));

  await Promise.all([told.stop(), watched.stop()]);
  await stop();
  return [
    {
      name: "a setting's slowest way to another server",
      unit: "ms",
      atMost: 1,
      value: Math.max(...delays),
      against: 1_000,
    },
    // Each server also reads the register once a minute, whatever its customers do.
    {
      name: "reads of settings during turns",
      unit: "requests",
      atMost: 0.01,
      value: reads.length,
      against: 2 * CUSTOMERS,
    },
  ];
}
