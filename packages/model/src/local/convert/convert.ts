import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Placement } from "./architecture.ts";
import { describeFolder } from "./describe-folder.ts";
import { bytesOf, ggufHeader, paddingAfter, type TensorInfo } from "./gguf.ts";
import { interleave } from "./llama.ts";
import { ENCODINGS, type Encoding, encode } from "./quantize.ts";
import { countOf, listTensors, readValues, type StoredTensor } from "./safetensors.ts";

export interface Conversion {
  /** Holds the description files and the safetensors weights. */
  readonly folder: string;
  readonly target: string;
  readonly encoding: Encoding;
}

type Planned = TensorInfo & Placement & { readonly stored: StoredTensor };

/** Values held in memory at a time, whatever the model's size. */
const CHUNK = 1 << 20;

/** Writes a Transformers model as one GGUF file. */
export async function convert(job: Conversion, progress: (done: number, total: number) => void): Promise<void> {
  const { metadata, place } = await describeFolder(job.folder);
  const plan: Planned[] = [];
  for (const file of (await readdir(job.folder)).filter((name) => name.endsWith(".safetensors")).sort()) {
    for (const [name, stored] of await listTensors(join(job.folder, file))) {
      const placement = place(name);
      if (!placement) continue;
      const encoding = encodingOf(placement.name, stored.shape, job.encoding);
      plan.push({ ...placement, shape: stored.shape, encoding, stored });
    }
  }
  if (plan.length === 0) throw new Error(`${job.folder} has no weights in a .safetensors file.`);

  const total = plan.reduce((sum, tensor) => sum + bytesOf(tensor), 0);
  let done = 0;
  const out = await open(job.target, "w");
  try {
    await out.writeFile(ggufHeader(metadata, plan));
    for (const tensor of plan) {
      for await (const values of chunksOf(tensor)) {
        const bytes = encode(values, tensor.encoding);
        await out.writeFile(bytes);
        done += bytes.length;
        progress(done, total);
      }
      await out.writeFile(Buffer.alloc(paddingAfter(bytesOf(tensor))));
    }
    await out.sync();
  } finally {
    await out.close();
  }
}

function encodingOf(name: string, shape: readonly number[], wanted: Encoding): Encoding {
  const isMatrix = shape.length === 2 && (shape[1] ?? 1) % ENCODINGS[wanted].block === 0;
  // llama.cpp adds these two tables to the token vectors as they are.
  if (!isMatrix || name.startsWith("position_embd") || name.startsWith("token_types")) return "F32";
  // Answers are scored straight from these tables, so their rounding would go straight into the scores.
  return wanted === "Q4_0" && (name === "token_embd.weight" || name === "output.weight") ? "Q8_0" : wanted;
}

async function* chunksOf({ stored, shape, rotaryHeads }: Planned): AsyncGenerator<Float32Array> {
  const count = countOf(shape);
  const step = rotaryHeads ? count / rotaryHeads : CHUNK;
  for (let start = 0; start < count; start += step) {
    const values = await readValues(stored, start, Math.min(step, count - start));
    yield rotaryHeads ? interleave(values, shape[1] ?? 1) : values;
  }
}
