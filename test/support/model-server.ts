import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ModelRequest {
  /** The customer's message, or for other work, the whole last message. */
  readonly text: string;
  readonly body: { model: string; messages: { role: string; content: string }[]; [parameter: string]: unknown };
  readonly headers: IncomingHttpHeaders;
}

interface HttpReply {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
  /** Sends the body and then never ends it. */
  readonly stall?: boolean;
}

/**
 * An OpenAI-compatible server on loopback; `url` is its base URL. The script returns, or promises, a candidate reading,
 * the model's raw text, or a whole HTTP reply. A script that throws gives a 500.
 */
export async function modelServer(script: (request: ModelRequest) => unknown) {
  const requests: ModelRequest[] = [];

  async function answer(body: ModelRequest["body"], headers: IncomingHttpHeaders): Promise<HttpReply> {
    const request = { text: textOf(body.messages.at(-1)?.content ?? ""), body, headers };
    requests.push(request);
    const reply = await script(request);
    if (typeof reply === "object" && reply !== null && "status" in reply) return reply as HttpReply;
    return completion({ content: typeof reply === "string" ? reply : JSON.stringify(reply) });
  }

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    const reply: HttpReply = await json(request)
      .then((body) => answer(body as ModelRequest["body"], request.headers))
      .catch((error) => ({ status: 500, body: { error: { message: String(error) } } }));
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.write(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body ?? {}));
    if (!reply.stall) response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

function textOf(content: string): string {
  try {
    return JSON.parse(content).message ?? content;
  } catch {
    return content;
  }
}

/** A successful HTTP reply, for a test that sets the message or the finish reason itself. */
export function completion(message: object, finishReason = "stop"): HttpReply {
  const choices = [{ index: 0, message: { role: "assistant", ...message }, finish_reason: finishReason }];
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
  return { status: 200, body: { id: "chatcmpl-test", object: "chat.completion", choices, usage } };
}

const OPENINGS = [
  "the one with",
  "nothing but",
  "we have seen",
  "all around their",
  "it would be",
  "what about those",
  "yesterday and",
];

/** A line for a model to write as an example. Lines that differed only in their number would count as one. */
export const exampleLine = (serial: number) => `${OPENINGS[serial % OPENINGS.length]} ${serial}`;
