import { ENCODINGS, type Encoding } from "./quantize.ts";
import { countOf } from "./safetensors.ts";

const TYPES = { u8: 0, u32: 4, i32: 5, f32: 6, bool: 7, string: 8 } as const;
const ARRAY = 9;
const ALIGNMENT = 32;

type Item = number | boolean | string;
export type Metadata = Record<string, readonly [keyof typeof TYPES, Item | readonly Item[]]>;

export interface TensorInfo {
  readonly name: string;
  /** Outermost dimension first. */
  readonly shape: readonly number[];
  readonly encoding: Encoding;
}

export function bytesOf({ shape, encoding }: TensorInfo): number {
  return (countOf(shape) / ENCODINGS[encoding].block) * ENCODINGS[encoding].bytes;
}

export const paddingAfter = (bytes: number) => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

/** All of a GGUF version 3 file that comes before its tensors' data, which must follow in this order, each padded. */
export function ggufHeader(metadata: Metadata, tensors: readonly TensorInfo[]): Buffer {
  const parts = [Buffer.from("GGUF"), item("u32", 3), u64(tensors.length), u64(Object.keys(metadata).length)];
  for (const [key, [type, value]] of Object.entries(metadata)) {
    parts.push(item("string", key));
    if (typeof value !== "object") parts.push(item("u32", TYPES[type]), item(type, value));
    else {
      parts.push(item("u32", ARRAY), item("u32", TYPES[type]), u64(value.length));
      parts.push(Buffer.concat(value.map((each) => item(type, each))));
    }
  }
  let offset = 0;
  for (const tensor of tensors) {
    parts.push(item("string", tensor.name), item("u32", tensor.shape.length), ...tensor.shape.toReversed().map(u64));
    parts.push(item("u32", ENCODINGS[tensor.encoding].id), u64(offset));
    offset += bytesOf(tensor) + paddingAfter(bytesOf(tensor));
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, Buffer.alloc(paddingAfter(header.length))]);
}

function item(type: keyof typeof TYPES, value: Item): Buffer<ArrayBuffer> {
  if (type === "string") {
    const text = Buffer.from(String(value));
    return Buffer.concat([u64(text.length), text]);
  }
  if (type === "u8" || type === "bool") return Buffer.from([Number(value)]);
  const bytes = Buffer.allocUnsafe(4);
  if (type === "f32") bytes.writeFloatLE(Number(value));
  else bytes.writeInt32LE(Number(value) | 0);
  return bytes;
}

function u64(value: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}
