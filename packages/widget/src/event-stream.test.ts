import { expect, it } from "vitest";
import { eventsOf } from "./event-stream.ts";

it("reads events that arrive a byte at a time, and drops one that was cut off", async () => {
  const bytes = Buffer.from(': open\n\nid: 1\ndata: "ñ\u2028data: x"\n\nid: 2\r\ndata: 2\r\n\r\nid: 3\ndata: 3');
  const read = [];
  for await (const data of eventsOf(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)))))
    if (data) read.push(JSON.parse(data));
  expect(read).toEqual(["ñ\u2028data: x", 2]);
});
