import type { Request, Response } from "express";
import type { Chat, Claim } from "#conversation";
import { parsed } from "#http";
import { EventsQuery } from "#protocol";

/** Keeps proxies from closing a quiet stream, and shows when its reader has gone. */
const HEARTBEAT_MS = 20_000;

/** Streams a session's turns as server-sent events. Each one's id is its turn. */
export async function streamEvents(
  chat: Chat,
  claim: Claim,
  request: Request,
  response: Response,
  stopping: AbortSignal,
): Promise<void> {
  const gone = new AbortController();
  const end = () => gone.abort();
  response.once("close", end);
  const after = Math.max(0, Math.trunc(Number(request.headers["last-event-id"])) || 0);
  const turns = await chat.follow(claim, { after, ...parsed(EventsQuery, request.query) }, gone.signal);

  response.writeHead(200, { "Content-Type": "text/event-stream", "X-Accel-Buffering": "no" }).write(": open\n\n");
  const heartbeat = setInterval(() => response.write(": alive\n\n"), HEARTBEAT_MS);
  if (stopping.aborted) end();
  stopping.addEventListener("abort", end);
  try {
    for await (const turn of turns) response.write(`id: ${turn.turn}\ndata: ${JSON.stringify(turn)}\n\n`);
    response.end();
  } finally {
    clearInterval(heartbeat);
    stopping.removeEventListener("abort", end);
  }
}
