import { z } from "zod";
import { type Fault, fault, faultWithin, NOT_A_COMPLETION } from "./fault.ts";
import { sealedFetch } from "./sealed-fetch.ts";

export interface Endpoint {
  readonly model: string;
  readonly baseUrl: string;
  /** Absent for a server that needs none. */
  readonly apiKey?: string;
  /** As `HTTPS_PROXY` and `NO_PROXY`. A plain http address is always reached directly. */
  readonly proxy?: { readonly url: string; readonly except: string } | undefined;
}

export interface Call {
  readonly messages: { role: "system" | "user" | "assistant"; content: string }[];
  /** The request parameters on which providers differ. */
  readonly parameters: object;
  readonly signal: AbortSignal;
}

export interface Completion {
  readonly content: string;
  readonly stop: "done" | "cut_off" | "refused";
  readonly tokens: { readonly input: number; readonly output: number };
}

/** One HTTP request, which never rejects. Retries and limits belong around it. */
export type Complete = (call: Call) => Promise<Completion | Fault>;

const count = z.number().nonnegative().catch(0);
const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() }),
});
const response = z.object({
  choices: z.tuple([choice], z.unknown()),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).catch({ prompt_tokens: 0, completion_tokens: 0 }),
});

/** The library is slow to load, so only those who use a hosted model load it. */
export async function connect({ model, baseUrl, apiKey, proxy }: Endpoint): Promise<Complete> {
  const { ChatOpenAICompletions } = await import("@langchain/openai");
  const client = new ChatOpenAICompletions({
    model,
    // The library fills each missing setting from the environment. The real key is added by `sealedFetch`.
    apiKey: "unused",
    maxRetries: 0,
    configuration: { baseURL: baseUrl, logLevel: "off", fetch: await sealedFetch(apiKey, proxy?.url, proxy?.except) },
  });
  return async ({ messages, parameters, signal }) => {
    try {
      // Not `invoke`: it runs callbacks that a variable in the shell can point at a tracing service or the console.
      const request = { model, messages, stream: false } as const;
      // As an option, since on seeing a schema the library parses the reply itself, and throws a faulty one away.
      const body = { ...parameters, ...request };
      const answer = await client.completionWithRetry(request, { signal, body });
      const { data } = response.safeParse(answer);
      return faultWithin(answer) ?? (data ? completion(data) : NOT_A_COMPLETION);
    } catch (error) {
      return fault(error, Date.now());
    }
  };
}

function completion({ choices: [{ message, finish_reason }], usage }: z.infer<typeof response>): Completion {
  const tokens = { input: usage.prompt_tokens, output: usage.completion_tokens };
  const content = Array.isArray(message.content)
    ? message.content.map(({ type, text }) => (type === "text" ? text : "")).join("")
    : (message.content ?? "");
  if (message.refusal || finish_reason === "content_filter") {
    return { content: message.refusal || content, stop: "refused", tokens };
  }
  return { content, stop: finish_reason === "length" ? "cut_off" : "done", tokens };
}
