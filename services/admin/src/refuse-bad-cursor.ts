import { HttpProblem } from "#http";
import { BadCursor } from "#store";

/** For the `catch` of a paged list: a cursor that no page gave is the caller's mistake. */
export function refuseBadCursor(error: unknown): never {
  if (!(error instanceof BadCursor)) throw error;
  throw new HttpProblem(400, "malformed_request", "cursor: must be the next_cursor of a page.");
}
