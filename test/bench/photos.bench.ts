import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { get, request } from "node:http";
import { json } from "node:stream/consumers";
import sharp from "sharp";
import { customer } from "../support/customer.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { launchSenda } from "./load.ts";
import { median, milliseconds, type Ratio } from "./measure.ts";

const ROUNDS = 9;

/** Noise, which does not compress: 12 megapixels in just under 10 MB. */
const photo = () =>
  sharp(randomBytes(4000 * 3000 * 3), { raw: { width: 4000, height: 3000, channels: 3 } })
    .jpeg({ quality: 88 })
    .toBuffer();

/** A photo that held the event loop would keep another request waiting for about as long as it takes. */
export default async function measure(): Promise<Ratio[]> {
  const [senda, file] = await Promise.all([launchSenda(writeProject({ shop: SHOP })), photo()]);
  const ping = async () => json((await once(get(`${senda.url}/healthz`), "response"))[0]);
  const [waits, times]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { send, path, headers } = await customer(senda.url);
    await send({ action: "handoff" });
    let [longest, done] = [0, false];
    const sent = milliseconds(async () => {
      const [response] = await once(
        request(`${senda.url}${path}/photos`, { method: "POST", headers }).end(file),
        "response",
      );
      const answer = await json(response).finally(() => (done = true));
      if (response.statusCode !== 200) throw new Error(JSON.stringify(answer));
    });
    while (!done) longest = Math.max(longest, await milliseconds(ping));
    times.push(await sent);
    waits.push(longest);
  }
  await senda.stop();
  const name = `longest wait of another request, against the time that a photo of ${(file.length / 2 ** 20).toFixed(1)} MB takes`;
  return [{ name, unit: "ms", atMost: 0.1, value: median(waits), against: median(times) }];
}
