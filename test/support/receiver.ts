import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: string;
}

type Reply = number | [status: number, headers: Record<string, string>, endless?: true];

/** A loopback server that keeps what it is sent: a shop's webhook, or a collector of traces. */
export async function receiver(reply: (request: Received, count: number) => Reply | Promise<Reply> = () => 200) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => null);
    if (body === null) return;
    const request = { path: incoming.url ?? "", headers: incoming.headers as Received["headers"], body };
    const answer = await reply(request, requests.push(request));
    const [status, headers, endless] = typeof answer === "number" ? [answer] : answer;
    response.writeHead(status, headers)[endless ? "write" : "end"]("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** The webhooks of one session. */
    about: (id: string) => requests.filter(({ body }) => JSON.parse(body).session_id === id),
    close: () => void server.close().closeAllConnections(),
  };
}

export type Receiver = Awaited<ReturnType<typeof receiver>>;
