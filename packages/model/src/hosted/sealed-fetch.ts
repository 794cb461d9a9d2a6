import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";

/** Far more than any reading needs, reasoning included. */
const LARGEST_BODY = 1_000_000;

export class BodyTooLarge extends Error {}

/** An answer that is no success. Thrown past the client, which keeps only the error bodies of OpenAI's own shape. */
export class Unsuccessful extends Error {
  readonly status: number;
  readonly headers: Headers;
  readonly body: string;

  constructor(status: number, headers: Headers, body: string) {
    super(`HTTP ${status}`);
    this.status = status;
    this.headers = headers;
    this.body = body;
  }
}

/**
 * A `fetch` that sends only our own headers, since the OpenAI client adds more from the environment, and follows no
 * redirect. It reads the body itself, so that the request's signal also ends a body that stalls. It is built on
 * node:http, since Node's own `fetch` and its streams took a seventh of a typed turn.
 */
export function sealedFetch(apiKey: string | undefined): typeof fetch {
  const headers = {
    accept: "application/json",
    "user-agent": "senda",
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return async (url, init) => {
    const send = String(url).startsWith("https:") ? https : http;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method: init?.method, headers, signal: init?.signal ?? undefined };
      send(String(url), options, resolve).on("error", reject).end(init?.body);
    });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > LARGEST_BODY) throw new BodyTooLarge();
      chunks.push(chunk);
    }
    const { statusCode: status = 0 } = response;
    const body = Buffer.concat(chunks);
    if (status < 200 || status > 299) {
      const received = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
      throw new Unsuccessful(status, new Headers(received), body.toString());
    }
    // Small servers often mislabel their JSON, and the client would then hand it over unparsed.
    const answer = new Response(null, { headers: { "content-type": "application/json" } });
    const text = async () => new TextDecoder().decode(body);
    return Object.assign(answer, { text, json: async () => JSON.parse(await text()) });
  };
}
