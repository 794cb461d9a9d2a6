import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { GraphApi } from "./graph-api.ts";
import { WHATSAPP } from "./whatsapp.ts";

async function listener() {
  const seen = { connections: 0 };
  const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
  server.on("connection", () => seen.connections++);
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return { seen, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

it("takes the token to no file that is not Meta's", async () => {
  const { seen, host } = await listener();
  const api = new GraphApi("https://graph.facebook.com/v23.0", "the token");
  await expect(api.download(`https://${host}/a.facebook.com`, 10)).rejects.toMatchObject({ cause: "picture" });
  expect(seen.connections).toBe(0);
});

it.each(["me?fields=website#", "../1055/messages", ".."])("asks for no file by the id %s", async (id) => {
  const { seen, host } = await listener();
  const secret = { name: "a secret", stored: "its value" };
  const settings = { phoneNumberId: "1055", token: secret, appSecret: secret, verifyToken: secret, newAfterHours: 24 };
  const channel = WHATSAPP.connect(settings, { SENDA_WHATSAPP_API: `http://${host}` });
  await expect(channel.download(id, 10)).rejects.toMatchObject({ cause: "picture" });
  expect(seen.connections).toBe(0);
});
