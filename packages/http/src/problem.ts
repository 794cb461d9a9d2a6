import { STATUS_CODES } from "node:http";
import type { ErrorRequestHandler, RequestHandler, Response } from "express";
import type { Logger } from "pino";
import { Refusal } from "#conversation";
import { IndexUnavailable, StoreUnavailable, UnreadableDocument } from "#store";

/** An answer in the form of RFC 9457. */
export class HttpProblem extends Error {
  readonly status: number;
  readonly code: string;
  readonly retryAfter: number | undefined;
  /** Further members of the answer. */
  more: object = {};

  constructor(status: number, code: string, detail: string, retryAfter?: number) {
    super(detail);
    this.status = status;
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

export const noSuchRoute: RequestHandler = () => {
  throw new HttpProblem(404, "no_such_route", "No such route.");
};

/** Has these members go with whatever problem the request ends in. */
export function addToProblem(response: Response, members: object): void {
  response.locals.problem = members;
}

export function problems(log: Logger): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const { status, code, message, retryAfter } = problemOf(error);
    const more = error instanceof Refusal || error instanceof HttpProblem ? error.more : {};
    if (status >= 500 && code !== "tenant_unavailable") log.error({ code, fault: faultOf(error) }, "request failed");
    if (response.headersSent) return void response.destroy();
    if (retryAfter !== undefined) response.set("Retry-After", String(retryAfter));
    response.status(status).type("application/problem+json");
    const problem = { type: "about:blank", title: STATUS_CODES[status], status, code, detail: message };
    response.json({ ...problem, ...more, ...response.locals.problem });
  };
}

function problemOf(error: unknown): HttpProblem {
  if (error instanceof HttpProblem) return error;
  if (error instanceof Refusal)
    return new HttpProblem(error.status, error.code, error.message, error.code === "role_unavailable" ? 2 : undefined);
  if (error instanceof IndexUnavailable)
    return new HttpProblem(503, "index_unavailable", "The index is not answering. Chats go on meanwhile.", 5);
  if (error instanceof StoreUnavailable) {
    return new HttpProblem(503, "store_unavailable", "The store is not answering. Send the same request again.", 2);
  }
  if (error instanceof UnreadableDocument) {
    return new HttpProblem(500, "unreadable_document", "A stored document cannot be read. The server's log names it.");
  }
  const { status, type, limit } = (error ?? {}) as { status?: number; type?: string; limit?: number };
  if (type === "entity.too.large") {
    return new HttpProblem(
      413,
      "request_too_large",
      `A request takes at most ${Math.round((limit ?? 0) / 2 ** 20)} MB.`,
    );
  }
  if (type === "entity.parse.failed")
    return new HttpProblem(400, "malformed_request", "The body is not a JSON object.");
  if (status !== undefined && status >= 400 && status < 500) {
    return new HttpProblem(400, "malformed_request", `The request cannot be read: ${(error as Error).message}.`);
  }
  return new HttpProblem(500, "internal_error", "Something failed on the server. Its log has the cause.");
}

/** An unexpected error's message may quote the data that caused it, so only its place is logged. */
export function faultOf(error: unknown): string {
  const own = [StoreUnavailable, IndexUnavailable, UnreadableDocument, HttpProblem, Refusal];
  if (own.some((kind) => error instanceof kind)) return (error as Error).message;
  if (!(error instanceof Error)) return typeof error;
  return [error.name, ...(error.stack ?? "").split("\n").filter((line) => line.startsWith("    at "))].join("\n");
}
