import { expect, it, onTestFinished } from "vitest";
import { receiver } from "../../../test/support/receiver.ts";
import { isPublicAddress, isRefusedAsPrivate, senderFor, sendPublicOnly } from "./public-fetch.ts";

it("tells the internet's addresses from all others, however they are written", () => {
  const open = ["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:8.8.8.8"];
  const closed = [
    ...["0.0.0.0", "127.0.0.1", "127.9.9.9", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"],
    ...["198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fe80::1%eth0", "fd00::1"],
    ...["fec0::1", "ff02::1", "::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::"],
    ...["2001::1", "010.0.0.1", "shop.example", ""],
  ];
  expect([...open, ...closed].filter(isPublicAddress)).toEqual(open);
});

it("makes no request to this machine by any of its names, unless that very origin is trusted", async () => {
  const [own, other] = [await receiver(), await receiver()];
  onTestFinished(() => own.close() ?? other.close());
  const init = { headers: {}, signal: new AbortController().signal };
  const { port } = new URL(other.url);
  const hosts = ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"];
  for (const proxy of [undefined, { url: other.url, except: "" }]) {
    const send = sendPublicOnly([own.url], proxy);
    for (const url of hosts.flatMap((host) => [`http://${host}:${port}`, `https://${host}:${port}`]))
      expect([url, await send(new URL(url), init).catch(isRefusedAsPrivate)]).toEqual([url, true]);
    expect((await send(new URL(own.url), init)).status).toBe(200);
  }
  expect(other.requests).toEqual([]);
});

it("follows the operator's address to a private one only if it is private itself", async () => {
  const inside = await receiver();
  onTestFinished(inside.close);
  const init = { headers: {}, signal: new AbortController().signal };
  const redirectFrom = async (url: string) =>
    senderFor({ url, isPublicOnly: false })(new URL(inside.url), init).then(({ status }) => status, isRefusedAsPrivate);
  expect([await redirectFrom("https://shop.test/feed"), await redirectFrom("http://127.0.0.1:9/feed")]).toEqual([
    true,
    200,
  ]);
  expect(inside.requests).toHaveLength(1);
});
