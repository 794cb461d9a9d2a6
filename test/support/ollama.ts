import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { completion } from "./model-server.ts";

const tokensIn = (messages) => Math.ceil(messages.reduce((sum, { content }) => sum + content.length, 0) / 4);

/**
 * Behaves as Ollama does. Its context is 4,096 tokens unless /api/chat asks for more. Of a prompt that does not fit it
 * drops the earlier messages and then the start, without a word, unless `truncate` is false. `reply` gets what is left.
 */
export async function ollama(reply: (read: string) => unknown, { native = true, trained = 131_072 } = {}) {
  const contexts: number[] = [];
  const server = createServer(async (request, response) => {
    const isNative = native && request.url === "/api/chat";
    if (!isNative && request.url !== "/v1/chat/completions") return response.writeHead(404).end("404 page not found");
    const { model, messages, options, truncate, stream = isNative } = await json(request);
    const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (model === "missing") return send(404, { error: "model 'missing' not found" });
    if (stream) return response.end('{"done":false}\n{"done":true}\n');
    const context = Math.min((isNative && options?.num_ctx) || 4_096, trained);
    contexts.push(context);
    if (tokensIn(messages) > context && isNative && truncate === false)
      return send(400, { error: "the input length exceeds the context length" });
    while (tokensIn(messages) > context && messages.length > 2) messages.splice(1, 1);
    const read = messages
      .map(({ content }) => content)
      .join("")
      .slice(-4 * context);
    const [content, count] = [JSON.stringify(reply(read)), Math.ceil(read.length / 4)];
    if (isNative) return send(200, { message: { content }, done: true, done_reason: "stop", prompt_eval_count: count });
    return send(200, { ...completion({ content }).body, usage: { prompt_tokens: count } });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, contexts };
}
