import fc from "fast-check";
import { expect, it } from "vitest";
import { decode } from "../fixtures/read-gguf.ts";
import { fromHalf, toHalf } from "./half.ts";
import { ENCODINGS, encode } from "./quantize.ts";

it("keeps every finite half-precision number through a round trip", () => {
  const changed = Array.from({ length: 0x7c00 }, (_, bits) => bits).filter((bits) => toHalf(fromHalf(bits)) !== bits);
  expect(changed).toEqual([]);
  expect([fromHalf(0x3c00), fromHalf(0xc000), fromHalf(toHalf(1e9))]).toEqual([1, -2, 65504]);
});

it.each([
  ["Q8_0", 0.005],
  ["Q4_0", 0.17],
])("loses little of a weight as %s", (encoding, most) => {
  const weights = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 512, maxLength: 512 });
  fc.assert(
    fc.property(weights, (integers) => {
      const values = Float32Array.from(integers, (n) => n / 1000);
      const back = decode(Buffer.from(encode(values, encoding)), ENCODINGS[encoding].id, values.length);
      expect(Math.max(...back.map((value, i) => Math.abs(value - values[i])))).toBeLessThan(most);
    }),
    { seed: 7, numRuns: 30 },
  );
});

it.each(["Q8_0", "Q4_0"])("holds blocks of one repeated value as %s", (encoding) => {
  for (const value of [0, 0.5, -0.5]) {
    const back = decode(Buffer.from(encode(new Float32Array(256).fill(value), encoding)), ENCODINGS[encoding].id, 256);
    for (const each of back) expect(each).toBeCloseTo(value, 2);
  }
});
