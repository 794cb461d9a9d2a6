import type { ModelError } from "../port.ts";
import { BodyTooLarge } from "./sealed-fetch.ts";

export const NOT_A_COMPLETION: ModelError = {
  code: "bad_response",
  detail: "The model server's answer is not a chat completion. Check its address, which usually ends in /v1.",
};

/** Names a failed call in our own words: a server's error text may repeat the key or the customer's message. */
export function fault(error: unknown): ModelError & { readonly status?: number } {
  const causes = causesOf(error);
  const status = causes.map((cause) => cause.status).find((value) => typeof value === "number");
  if (status !== undefined) {
    const [code, advice] = byStatus(status);
    return { code, detail: `The model server answered HTTP ${status}. ${advice}`, status };
  }
  if (causes.some((cause) => cause instanceof SyntaxError)) return NOT_A_COMPLETION;
  if (causes.some((cause) => cause instanceof BodyTooLarge)) {
    return { code: "bad_response", detail: "The model server's answer is too large." };
  }
  const reason = causes.map((cause) => cause.code).findLast((value) => typeof value === "string");
  return { code: "model_unreachable", detail: `The model server cannot be reached${reason ? ` (${reason})` : ""}.` };
}

function byStatus(status: number): [code: string, advice: string] {
  if (status === 401 || status === 403) return ["model_unauthorized", "Check the API key."];
  if (status === 404) return ["model_not_found", "Check the model's name and the server's address."];
  if (status === 402 || status === 429) return ["model_rate_limited", "The account is over its rate limit or quota."];
  if (status >= 500 || status === 408) return ["model_failed", "It is down or overloaded."];
  if (status < 400) return ["model_not_found", "Redirects are not followed: set the final address."];
  return ["model_rejected", "It does not accept the request."];
}

type Cause = Error & { readonly status?: unknown; readonly code?: unknown };

function causesOf(error: unknown): Cause[] {
  const causes: Cause[] = [];
  for (let cause = error; cause instanceof Error && !causes.includes(cause); cause = cause.cause) causes.push(cause);
  return causes;
}
