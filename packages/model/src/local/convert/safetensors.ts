import { open } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { fromHalf } from "./half.ts";

const WIDTH = { F32: 4, F16: 2, BF16: 2 } as const;
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(z.number().int().nonnegative()),
  data_offsets: z.tuple([z.number().int().nonnegative(), z.number().int().nonnegative()]),
});

export interface StoredTensor {
  readonly file: string;
  readonly dtype: keyof typeof WIDTH;
  /** Outermost dimension first. */
  readonly shape: readonly number[];
  readonly offset: number;
}

/** The floating-point tensors of a safetensors file, by name. Throws if the file is cut off or is something else. */
export async function listTensors(file: string): Promise<Map<string, StoredTensor>> {
  const broken = (why: string) => new Error(`${basename(file)} is not a whole safetensors file: ${why}.`);
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const length = Number((await handle.read(Buffer.alloc(8), 0, 8, 0)).buffer.readBigUInt64LE());
    if (length < 2 || length > Math.min(size - 8, 100e6)) throw broken("it has no header");
    const { buffer } = await handle.read(Buffer.alloc(length), 0, length, 8);
    let entries: Record<string, z.infer<typeof Entry>>;
    try {
      const { __metadata__: _, ...rest } = JSON.parse(buffer.toString());
      entries = z.record(z.string(), Entry).parse(rest);
    } catch {
      throw broken("its header cannot be read");
    }
    const tensors = new Map<string, StoredTensor>();
    for (const [name, { dtype, shape, data_offsets: span }] of Object.entries(entries)) {
      if (8 + length + span[1] > size) throw broken(`it ends before ${name} does`);
      if (dtype !== "F32" && dtype !== "F16" && dtype !== "BF16") continue;
      if (span[1] - span[0] !== countOf(shape) * WIDTH[dtype]) throw broken(`${name} has the wrong size`);
      tensors.set(name, { file, dtype, shape, offset: 8 + length + span[0] });
    }
    return tensors;
  } finally {
    await handle.close();
  }
}

export const countOf = (shape: readonly number[]) => shape.reduce((product, n) => product * n, 1);

/** `count` values of a tensor, from value number `start`. */
export async function readValues(tensor: StoredTensor, start: number, count: number): Promise<Float32Array> {
  const width = WIDTH[tensor.dtype];
  const bytes = new Uint8Array(count * width);
  const handle = await open(tensor.file);
  try {
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, tensor.offset + start * width);
    if (bytesRead < bytes.length) throw new Error(`${basename(tensor.file)} was cut off while it was read.`);
  } finally {
    await handle.close();
  }
  if (tensor.dtype === "F32") return new Float32Array(bytes.buffer);
  const halves = new Uint16Array(bytes.buffer);
  if (tensor.dtype === "F16") return Float32Array.from(halves, fromHalf);
  const words = new Uint32Array(count);
  for (let i = 0; i < count; i++) words[i] = (halves[i] as number) << 16;
  return new Float32Array(words.buffer);
}
