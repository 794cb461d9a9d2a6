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
