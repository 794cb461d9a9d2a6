import { z } from "zod";
import { readBodyUpTo, whyUnanswered } from "#outbound";
import { retryAfter } from "#protocol";
import { ChannelError } from "../port.ts";
import { causeOf, OPTED_OUT } from "./error-codes.ts";

const TIMEOUT_MS = 15_000;
const DOWNLOAD_TIMEOUT_MS = 60_000;
const MOST_BYTES = 2 ** 20;

let undici: typeof import("undici") | undefined;

const Failure = z.object({ error: z.object({ code: z.number(), error_subcode: z.number().optional() }) });

const isMetas = (url: string) =>
  /\.(facebook\.com|fbsbx\.com|fbcdn\.net|whatsapp\.(com|net))$/.test(new URL(url).hostname);

export class GraphError extends ChannelError {
  code: number | undefined;
}

/** A client of Meta's Graph API. It follows no redirect, which could take the token elsewhere. */
export class GraphApi {
  readonly #base: string;
  readonly #token: string | undefined;

  constructor(base: string, token: string | undefined) {
    this.#base = base.replace(/\/+$/, "");
    this.#token = token;
  }

  async call<T>(path: string, schema: z.ZodType<T>, body?: object): Promise<T> {
    const bytes = await this.#request(`${this.#base}/${path}`, MOST_BYTES, TIMEOUT_MS, body);
    const answer = schema.safeParse(jsonOf(bytes));
    if (!answer.success) throw new GraphError("unreachable", "what answered is not the Graph API");
    return answer.data;
  }

  /** `url` must be one that the API gave. */
  async download(url: string, most: number): Promise<Buffer | undefined> {
    const isSecure = URL.canParse(url) && ["https:", new URL(this.#base).protocol].includes(new URL(url).protocol);
    if (!isSecure) throw new GraphError("picture", "the file's address is not https");
    // Other objects of the API's have a `url` too, which their owners chose.
    if (isMetas(this.#base) && !isMetas(url)) throw new GraphError("picture", "the file's address is not Meta's");
    return this.#request(url, most, DOWNLOAD_TIMEOUT_MS);
  }

  async #request(url: string, most: number, timeoutMs: number, body?: object): Promise<Buffer | undefined> {
    if (!this.#token) throw new GraphError("not_set_up", "the token is not set");
    // Every turn makes a request, and `fetch` would take an eighth of a turn's time more.
    undici ??= await import("undici");
    const form = body instanceof FormData ? new Response(body) : undefined;
    const type = form?.headers.get("content-type") ?? (body && "application/json");
    const response = await undici
      .request(url, {
        method: body ? "POST" : "GET",
        headers: {
          authorization: `Bearer ${this.#token}`,
          "user-agent": "senda",
          ...(type && { "content-type": type }),
        },
        body: form ? Buffer.from(await form.arrayBuffer()) : JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      })
      .catch(throwUnreachable);
    const { statusCode: status, headers } = response;
    const bytes = await readBodyUpTo(response, most).catch(throwUnreachable);
    if (status >= 200 && status < 300) return bytes;

    const { code, error_subcode } = Failure.safeParse(jsonOf(bytes)).data?.error ?? {};
    // 100 is any bad request. With this subcode, the token reaches no such phone number.
    const cause = causeOf(code === 100 && error_subcode === 33 ? 33 : code, status);
    const detail = `HTTP ${status}${code === undefined ? "" : `, code ${code}`}`;
    const waitMs = retryAfter({ get: (name) => headers[name]?.toString() ?? null }, Date.now());
    throw Object.assign(new GraphError(cause, detail, waitMs), { code, optedOut: code === OPTED_OUT });
  }
}

function throwUnreachable(error: unknown): never {
  throw new GraphError("unreachable", whyUnanswered(error));
}

function jsonOf(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return undefined;
  }
}
