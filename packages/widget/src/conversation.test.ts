import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { RequestFailed } from "./api.ts";
import { Conversation } from "./conversation.ts";

const turn = (number, ...messages) => ({ turn: number, messages });
const session = { id: "s", token: "t" };

async function opened({ place, ...overrides } = {}) {
  const api = {
    profile: vi.fn(async () => ({ language: "en" })),
    start: vi.fn(async () => ({ session_id: "new", token: "t", ...turn(0) })),
    transcript: vi.fn(),
    send: vi.fn(async () => turn(1)),
    ...overrides,
  };
  const bookmark = { read: () => place, write: vi.fn() };
  const conversation = new Conversation({ api, bookmark, onChange() {}, onTurn() {} });
  await conversation.open();
  return { api, bookmark, conversation };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("waits as long as a 429 asks, then sends the very same message", async () => {
  const { api, conversation } = await opened();
  api.send.mockRejectedValueOnce(new RequestFailed(429, "slow down", 5000));
  await conversation.send({ text: "hi" }, "hi");
  await vi.advanceTimersByTimeAsync(4999);
  expect(api.send).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(api.send.mock.calls[1]).toEqual(api.send.mock.calls[0]);
  expect(conversation.view).toMatchObject({ transcript: { turn: 1 }, outgoing: undefined, trouble: undefined });
});

it("stops retrying by itself in the end, and still holds the message", async () => {
  const { api, conversation } = await opened();
  api.send.mockRejectedValue(new RequestFailed(503));
  await conversation.send({ text: "hi" }, "hi");
  await vi.runAllTimersAsync();
  expect(conversation.view.outgoing.request.text).toBe("hi");
  conversation.cancel();
  expect(conversation.view).toMatchObject({ draft: "hi", outgoing: undefined });
});

it("puts a refused text back in the box, and does not send it again", async () => {
  const { api, conversation } = await opened();
  api.send.mockRejectedValue(new RequestFailed(413, "too long"));
  await conversation.send({ text: "hi" }, "hi");
  await vi.runAllTimersAsync();
  expect(api.send).toHaveBeenCalledTimes(1);
  expect(conversation.view).toMatchObject({ draft: "hi", trouble: { kind: "refused", detail: "too long" } });
});

it("loads the whole transcript when another tab has spoken in between", async () => {
  const whole = turn(2, { text: "theirs" }, { text: "mine" });
  const { conversation } = await opened({ send: async () => turn(2, { text: "mine" }), transcript: async () => whole });
  await conversation.send({ text: "mine" }, "mine");
  expect(conversation.view.transcript).toEqual(whole);
});

it("keeps a bookmarked session while the server is down", async () => {
  const { api, bookmark } = await opened({
    place: { session },
    transcript: () => Promise.reject(new RequestFailed(503)),
  });
  expect(api.start).not.toHaveBeenCalled();
  expect(bookmark.write).not.toHaveBeenCalled();
});

it("starts anew when the bookmarked session is gone, with its unsent text in the box", async () => {
  const { api, conversation } = await opened({
    place: { session, outgoing: { request: { message_id: "m", text: "hi" }, words: "hi" } },
    transcript: () => Promise.reject(new RequestFailed(404)),
  });
  expect(api.send).not.toHaveBeenCalled();
  expect(conversation.view).toMatchObject({ transcript: { turn: 0 }, draft: "hi" });
});

/** An event stream that the test writes to. Each connection ends when the widget hangs up. */
function lines() {
  const open = [];
  const events = vi.fn(async (_session, _after, signal) => ({
    body: new ReadableStream({
      start(line) {
        open.push(line);
        signal.onabort = () => line.error(new Error("aborted"));
      },
    }),
  }));
  const push = (data) => open.at(-1).enqueue(Buffer.from(`data: ${JSON.stringify(data)}\n\n`));
  return { events, push };
}

it("shows a step's result after the message that set it off, though the result arrives first", async () => {
  const { events, push } = lines();
  const send = () => new Promise((resolve) => setTimeout(resolve, 1000, turn(1, { text: "mine" })));
  const { conversation } = await opened({ events, send });
  conversation.listen(true);
  void conversation.send({ text: "mine" }, "mine");
  push(turn(2, { text: "result" }));
  push(turn(2, { text: "result" }));
  await vi.advanceTimersByTimeAsync(2000);
  expect(conversation.view.transcript).toEqual(turn(2, { text: "mine" }, { text: "result" }));
});

it("dials again from the last turn when the line falls silent, and not while it rests", async () => {
  const { events, push } = lines();
  const { conversation } = await opened({ events });
  conversation.listen(true);
  push(turn(1));
  await vi.advanceTimersByTimeAsync(60_000);
  conversation.listen(false);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(events.mock.calls.map(([, after]) => after)).toEqual([0, 1]);
});

it("says so, and stops dialling, when the session was erased elsewhere", async () => {
  const { api, conversation } = await opened({ events: vi.fn().mockRejectedValue(new RequestFailed(404)) });
  conversation.listen(true);
  await vi.advanceTimersByTimeAsync(600_000);
  expect([conversation.view.trouble, api.events.mock.calls.length]).toEqual([{ kind: "expired" }, 1]);
});

it("offers free text once the server has a model", async () => {
  const { api, conversation } = await opened();
  api.profile.mockResolvedValue({ language: "en", free_text: true });
  await conversation.open();
  expect([conversation.view.profile.free_text, api.start.mock.calls.length]).toEqual([true, 1]);
});
