import { offer } from "../offer.ts";
import { type Model, type ModelError, type ReadRequest, type ReadResult, unread } from "../port.ts";
import { validate } from "../validate.ts";
import { type Complete, type Completion, connect, type Endpoint } from "./connect.ts";
import { CUT_OFF, parseReply } from "./parse-reply.ts";
import { type Prompt, prompt } from "./prompt.ts";

interface Options extends Endpoint {
  /** For the whole exchange with the server, to the last byte of its answer. */
  readonly timeoutMs: number;
}

/** Request parameters, best first. A server that rejects one set gets the next, and the one that works is kept. */
const MODES: readonly object[] = [{ response_format: { type: "json_object" }, temperature: 0 }, {}];

/** A model behind any server that speaks OpenAI's chat completions. It reads no setting from the environment. */
export function openAiModel({ timeoutMs, ...endpoint }: Options): Model {
  const underWay = new Set<AbortController>();
  let connection: Promise<Complete> | undefined;
  let closed = false;
  let workingMode = 0;

  async function ask(complete: Complete, messages: Prompt["messages"]) {
    const deadline = new AbortController();
    const { signal } = deadline;
    const late: ModelError = { code: "model_timeout", detail: `The model did not answer within ${timeoutMs} ms.` };
    const timer = setTimeout(() => deadline.abort(late), timeoutMs);
    underWay.add(deadline);
    try {
      for (let mode = workingMode, calls = 1; ; mode++, calls++) {
        const answer = await complete({ messages, parameters: MODES[mode] ?? {}, signal });
        if ("content" in answer) workingMode = mode;
        else if (signal.aborted) return { answer: signal.reason as ModelError, calls };
        else if ((answer.status === 400 || answer.status === 422) && mode + 1 < MODES.length) continue;
        return { answer, calls };
      }
    } finally {
      clearTimeout(timer);
      underWay.delete(deadline);
    }
  }

  async function read(request: ReadRequest): Promise<ReadResult> {
    connection ??= connect(endpoint);
    const complete = await connection;
    if (closed) return unread(CLOSED.code, CLOSED.detail);
    const offered = offer(request);
    const { messages, ...stamp } = prompt(request, offered);
    const { answer, calls } = await ask(complete, messages);
    if ("code" in answer) return { ...unread(answer.code, answer.detail), prompt: stamp, calls };
    const reply = replyOf(answer);
    const judged = "code" in reply ? { reading: null, errors: [reply] } : validate(reply.candidate, request, offered);
    return { ...judged, raw: answer.content, prompt: stamp, calls, tokens: answer.tokens };
  }

  return {
    id: `openai:${endpoint.model}`,
    status: () => (closed ? "off" : "ready"),
    read: (request) => read(request).catch((error) => unread("model_failed", `The adapter failed: ${nameOf(error)}.`)),
    async close() {
      closed = true;
      for (const call of underWay) call.abort(CLOSED);
    },
  };
}

const CLOSED: ModelError = { code: "model_off", detail: "The model was closed." };

function replyOf({ stop, content }: Completion): ReturnType<typeof parseReply> {
  if (stop === "refused") return { code: "reply_refused", detail: "The model refused to read the message." };
  return stop === "cut_off" ? CUT_OFF : parseReply(content);
}

/** Never its message, which may hold the customer's words. */
const nameOf = (error: NodeJS.ErrnoException | undefined) => error?.code ?? error?.name ?? "unknown error";
