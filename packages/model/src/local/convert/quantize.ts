import { toHalf } from "./half.ts";

/** GGML's number for each encoding, and the bytes that it takes for a block of values. */
export const ENCODINGS = {
  F32: { id: 0, block: 1, bytes: 4 },
  Q8_0: { id: 8, block: 32, bytes: 34 },
} as const;

export type Encoding = keyof typeof ENCODINGS;

export function encode(values: Float32Array, encoding: Encoding): Uint8Array {
  if (encoding === "F32") return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const { block, bytes } = ENCODINGS[encoding];
  const out = new Uint8Array((values.length / block) * bytes);
  for (let from = 0, to = 0; from < values.length; from += block, to += bytes) eightBits(values, from, out, to);
  return out;
}

/** Writes 32 values as one Q8_0 block: a half-precision step, then a signed byte each. */
function eightBits(values: Float32Array, from: number, out: Uint8Array, to: number): void {
  let peak = 0;
  for (let i = from; i < from + 32; i++) {
    const size = Math.abs(values[i] as number);
    if (size > peak) peak = size;
  }
  const step = toHalf(peak / 127);
  out[to] = step & 0xff;
  out[to + 1] = step >> 8;
  const inverse = peak === 0 ? 0 : 127 / peak;
  for (let i = 0; i < 32; i++) out[to + 2 + i] = (((values[from + i] as number) * inverse + 128.5) | 0) - 128;
}
