import type { Failure } from "../limits/lane.ts";
import type { ModelError } from "../port.ts";
import type { Parameter } from "./manner.ts";
import { Unsuccessful } from "./sealed-fetch.ts";

export const NOT_A_COMPLETION: ModelError = {
  code: "bad_response",
  detail: "The model server's answer is not a chat completion. Check its address, which usually ends in /v1.",
};

export interface Fault extends Failure {
  /** The server does not accept the request as it was put, and may accept it put another way. */
  readonly rejected?: true;
  readonly blamed?: Parameter;
}

/** Names a failed call in our own words: a server's error text may repeat the key or the customer's message. */
export function fault(error: unknown, now: number): Fault {
  const causes = causesOf(error);
  const answer = causes.find((cause) => cause instanceof Unsuccessful);
  if (answer) return faultOf(answer, now);
  if (causes.some((cause) => cause instanceof SyntaxError)) return NOT_A_COMPLETION;
  if (causes.some((cause) => cause.code === "UND_ERR_RES_EXCEEDED_MAX_SIZE")) {
    return { code: "bad_response", detail: "The model server's answer is too large." };
  }
  const reason = causes.map((cause) => cause.code).findLast((value) => typeof value === "string");
  const detail = `The model server cannot be reached${reason ? ` (${reason})` : ""}.`;
  return { code: "model_unreachable", detail, retryAfterMs: 0 };
}

/** Faults that providers report as a bad request, and that no other way of asking would mend. */
const NOT_THE_MANNER: readonly [sign: RegExp, code: string, advice: string][] = [
  [/json_validate_failed/, "bad_reply", "The model wrote no valid JSON."],
  [/"content_filter"/, "reply_refused", "Its content filter refused the request."],
  [
    /context_length_exceeded|exceed_context_size|prompt is too long/,
    "too_long",
    "The prompt does not fit its context.",
  ],
  [/API_KEY_INVALID|API key not valid|pass a valid API key/, "model_unauthorized", "Check the API key."],
  [/model_decommissioned|not a valid model ID/, "model_not_found", "Check the model's name."],
];

function faultOf({ status, headers, body }: Unsuccessful, now: number): Fault {
  const named = (code: string, advice: string) => ({
    code,
    detail: `The model server answered HTTP ${status}. ${advice}`,
  });
  const plain = named(...byStatus(status));
  if (status === 400 || status === 422) {
    const known = NOT_THE_MANNER.find(([sign]) => sign.test(body));
    return known ? named(known[1], known[2]) : { ...plain, rejected: true, blamed: blamedIn(body) };
  }
  const mayPass = status === 408 || (status === 429 && !body.includes("insufficient_quota")) || status >= 500;
  return mayPass ? { ...plain, retryAfterMs: retryAfter(headers, now) } : plain;
}

/** A server that echoes the whole request names every parameter, which blames none. */
function blamedIn(body: string): Parameter | undefined {
  if (/response_format|json_schema/.test(body)) return undefined;
  if (/temperature|reasoning_effort/.test(body)) return "tuning";
  return /max_(completion_)?tokens/.test(body) ? "limit" : undefined;
}

/** The header holds seconds or a date. */
function retryAfter(headers: Headers, now: number): number {
  const given = headers.get("retry-after") ?? "";
  const ms = Number.isNaN(Number(given)) ? Date.parse(given) - now : Number(given) * 1000;
  return Math.max(ms || 0, 0);
}

function byStatus(status: number): [code: string, advice: string] {
  if (status === 401 || status === 403) return ["model_unauthorized", "Check the API key."];
  if (status === 404) return ["model_not_found", "Check the model's name and the server's address."];
  if (status === 402 || status === 429) return ["model_rate_limited", "The account is over its rate limit or quota."];
  if (status >= 500 || status === 408) return ["model_failed", "It is down or overloaded."];
  if (status < 400) return ["model_not_found", "Redirects are not followed: set the final address."];
  return ["model_rejected", "It does not accept the request."];
}

type Cause = Error & { readonly code?: unknown };

function causesOf(error: unknown): Cause[] {
  const causes: Cause[] = [];
  for (let cause = error; cause instanceof Error && !causes.includes(cause); cause = cause.cause) causes.push(cause);
  return causes;
}
