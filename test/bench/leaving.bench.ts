import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "../support/customer.ts";
import { runSenda, scratchFolder } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { ANSWERS, converse, launchSenda, p99Of, session } from "./load.ts";
import { median, milliseconds, type Ratio } from "./measure.ts";

const TOKEN = "the-token-of-this-benchmark";
const HEADERS = { authorization: `Bearer ${TOKEN}` };
const FEW = Number(process.env.CONVERSATIONS ?? 2_000);
const SAY_PEAK = "--import=data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

export default async function (): Promise<Ratio[]> {
  const root = writeProject({ shop: SHOP, other: SHOP });
  const senda = await launchSenda(root, { SENDA_ADMIN_TOKEN: TOKEN });
  const tenants = `${senda.url}/v1/admin/tenants`;

  /** The time is a download's, which holds no start of a process. The memory is the command's, which holds no chats. */
  async function exportAfter(more: number) {
    const messages = ANSWERS.map((answers) => ({ answers }));
    await converse(senda.url, more, messages);
    await senda.settled();
    const download = async () => (await fetch(`${tenants}/shop/export-all`, { headers: HEADERS })).arrayBuffer();
    const times = [await milliseconds(download), await milliseconds(download), await milliseconds(download)];
    const env = { SENDA_DATA_DIR: senda.dataDir, NODE_OPTIONS: SAY_PEAK };
    const { stdout } = await runSenda(["export", "shop", join(scratchFolder(), "export"), "--root", root], { env });
    return { time: median(times), memory: Number(stdout.trim().split("\n").at(-1)) / 1024 };
  }
  const [few, many] = [await exportAfter(FEW), await exportAfter(9 * FEW)];

  async function erase() {
    await call("DELETE", `${tenants}/shop?confirm=shop`, undefined, HEADERS);
    while ((await call("GET", tenants, undefined, HEADERS)).body.items.length > 1) await sleep(500);
  }
  const customers = [];
  for (let count = 0; count < FEW / 2; count++) customers.push(await session(senda.url, "other"));
  await p99Of(customers, sleep(FEW * 2));
  const quiet = await p99Of(customers, sleep(FEW * 15));
  const erasing = await p99Of(customers, erase());
  await senda.stop();

  const [small, large] = [FEW, 10 * FEW].map((count) => count.toLocaleString("en"));
  const exporting = `export of ${large} conversations, against ${small}`;
  return [
    { name: `${exporting}: time`, unit: "ms", atMost: 12, value: many.time, against: few.time },
    { name: `${exporting}: peak memory`, unit: "MB", atMost: 1.3, value: many.memory, against: few.memory },
    {
      name: `a turn's p99 while another tenant's ${large} conversations are erased, against quiet`,
      unit: "ms",
      atMost: 3,
      value: erasing,
      against: quiet,
    },
  ];
}
