import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { s3Objects } from "#store";

export type Fault =
  | "none"
  /** Drops the connection before the store sees the request. */
  | "down"
  /** Holds the request for `delayMs`, then passes it on, even if the client has given up. */
  | "slow"
  /** Sends the headers of an object and half of its body. */
  | "stall-body"
  /** Lets a write land, then drops the connection. */
  | "lose-reply"
  /** Answers a conditional write with 409, as AWS does while another is under way. */
  | "conflict"
  /** Answers 429 to a second write of a key within a second, as Cloudflare R2 does. */
  | "one-write-a-second"
  /** Dates each answer seven minutes ahead. */
  | "fast-clock"
  | "refuse-checksums"
  | "ignore-conditions"
  | "ignore-if-match"
  | "ignore-if-match-on-missing";

interface FaultOptions {
  /** How many requests suffer it. All, by default. */
  readonly times?: number;
  /** Only requests whose "METHOD /bucket/key" matches. */
  readonly only?: RegExp;
  readonly delayMs?: number;
}

/** A loopback proxy in front of the server from `startS3`. */
export async function startFaultProxy(s3: { endpoint: string; env: Record<string, string> }) {
  let current: FaultOptions & { fault: Fault } = { fault: "none" };
  let hits = 0;
  const written = new Map<string, number>();
  const requests: string[] = [];

  async function forward({ url, method, headers }: IncomingMessage, body: Buffer) {
    // The Host header stays, because it is signed.
    const outgoing = request(s3.endpoint, { path: url, method, headers, agent: false }).end(body);
    const [reply] = (await once(outgoing, "response")) as [IncomingMessage];
    const { connection: _, ...kept } = reply.headers;
    return { status: reply.statusCode as number, headers: kept, body: await buffer(reply) };
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming);
    const { fault, only, times = Infinity, delayMs = 1_000 } = current;
    const { method, url = "", headers } = incoming;
    const selected = only?.test(`${method} ${url}`) ?? true;
    const strikes = (kind: Fault, applies = true) =>
      fault === kind && selected && applies && hits < times && ++hits > 0;
    const refuse = (status: number, code: string) =>
      response.writeHead(status).end(`<Error><Code>${code}</Code><Message>Refused by the proxy</Message></Error>`);
    const ifMatch = "if-match" in headers;
    const conditional = ifMatch || "if-none-match" in headers;
    const checksummed = Object.keys(headers).some((name) => /^x-amz-(sdk-)?(checksum|trailer)/.test(name));

    requests.push(`${method} ${url}`);
    if (fault === "one-write-a-second" && method === "PUT") {
      if (strikes(fault, Date.now() - (written.get(url) ?? 0) < 1_000)) return refuse(429, "TooManyRequests");
      written.set(url, Date.now());
    }
    if (strikes("down")) return response.destroy();
    if (strikes("slow")) await sleep(delayMs, undefined, { ref: false });
    if (strikes("refuse-checksums", checksummed)) return refuse(501, "NotImplemented");
    if (strikes("conflict", conditional)) return refuse(409, "ConditionalRequestConflict");

    const ignores = strikes("ignore-conditions", conditional) || strikes("ignore-if-match", ifMatch);
    if (ignores || (fault === "ignore-if-match-on-missing" && ifMatch)) {
      // A condition is signed too, so the write is made afresh without it.
      const [, bucket, ...path] = decodeURIComponent(url.split("?")[0] as string).split("/");
      const [direct, key] = [s3Objects({ url: `s3://${bucket}`, variables: s3.env }), path.join("/")];
      try {
        if (ignores || strikes(fault, !(await direct.get(key))))
          return response.writeHead(200, { etag: (await direct.put(key, body)) as string }).end();
      } finally {
        await direct.close();
      }
    }

    const reply = await forward(incoming, body);
    if (strikes("lose-reply", method === "PUT" && reply.status === 200)) return response.destroy();
    if (strikes("fast-clock")) reply.headers.date = new Date(Date.now() + 420_000).toUTCString();
    response.writeHead(reply.status, reply.headers);
    if (strikes("stall-body", method === "GET")) return response.write(reply.body.subarray(0, reply.body.length >> 1));
    return response.end(reply.body);
  }

  const server = createServer((incoming, response) => handle(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    set(fault: Fault, options: FaultOptions = {}) {
      current = { fault, ...options };
      hits = 0;
    },
    /** Each as "METHOD /bucket/key". */
    requests,
    /** How many requests have suffered the fault since it was set. */
    hits: () => hits,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>;
