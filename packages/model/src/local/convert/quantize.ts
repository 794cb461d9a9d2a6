import { toHalf } from "./half.ts";

/** GGML's number for each encoding, and the bytes that it takes for a block of values. */
export const ENCODINGS = {
  F32: { id: 0, block: 1, bytes: 4 },
  Q4_0: { id: 2, block: 32, bytes: 18 },
  Q8_0: { id: 8, block: 32, bytes: 34 },
} as const;

export type Encoding = keyof typeof ENCODINGS;

export function encode(values: Float32Array, encoding: Encoding): Uint8Array {
  if (encoding === "F32") return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const { block, bytes } = ENCODINGS[encoding];
  const out = new Uint8Array((values.length / block) * bytes);
  const write = encoding === "Q8_0" ? eightBits : fourBits;
  for (let from = 0, to = 0; from < values.length; from += block, to += bytes) write(values, from, out, to);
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

/** The levels at which a block's largest value is tried. */
const PEAK_LEVELS = [-8.25, -7.6, -7];
/** The nearest level from -8 to 7, by the floor of a scaled value plus 16.5. A table has no branch to mispredict. */
const LEVELS = Int8Array.from({ length: 33 }, (_, index) => Math.max(-8, Math.min(7, index - 16)));

/** Writes 32 values as one Q4_0 block: the half-precision step that loses least, then a level from -8 to 7 each. */
function fourBits(values: Float32Array, from: number, out: Uint8Array, to: number): void {
  let peak = 0;
  for (let i = from; i < from + 32; i++) {
    if (Math.abs(values[i] as number) > Math.abs(peak)) peak = values[i] as number;
  }
  let step = 0;
  let kept = 0;
  for (let trial = 0; trial < PEAK_LEVELS.length && peak !== 0; trial++) {
    const inverse = (PEAK_LEVELS[trial] as number) / peak;
    let along = 0;
    let length = 0;
    for (let i = from; i < from + 32; i++) {
      const value = values[i] as number;
      const level = LEVELS[(value * inverse + 16.5) | 0] as number;
      along += level * value;
      length += level * level;
    }
    if ((along * along) / length <= kept) continue;
    step = along / length;
    kept = along * step;
  }
  const half = toHalf(step);
  out[to] = half & 0xff;
  out[to + 1] = half >> 8;
  const inverse = step === 0 ? 0 : 1 / step;
  for (let i = 0; i < 16; i++) {
    const low = (LEVELS[((values[from + i] as number) * inverse + 16.5) | 0] as number) + 8;
    const high = (LEVELS[((values[from + i + 16] as number) * inverse + 16.5) | 0] as number) + 8;
    out[to + 2 + i] = low | (high << 4);
  }
}
