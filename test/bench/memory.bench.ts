import { SHOP, writeProject } from "../support/shop.ts";
import { converse, launchSenda } from "./load.ts";
import type { Ratio } from "./measure.ts";

export default async function (): Promise<Ratio[]> {
  const senda = await launchSenda(writeProject({ shop: SHOP }));
  const after = async (more: number) => {
    await converse(senda.url, more, [{ answers: { location: "indoor" } }]);
    await senda.settled();
    return senda.megabytes();
  };
  const against = await after(5_000);
  const value = await after(45_000);
  await senda.stop();
  return [{ name: "resident memory after 50,000 sessions, against 5,000", unit: "MB", atMost: 1.3, value, against }];
}
