import { LRUCache } from "lru-cache";
import type { Encoder } from "../runtime/ports.ts";
import { INTENTS } from "./prompts.ts";

/** Texts as directions. What all chat messages share is taken out, or every short message would resemble every other. */
export interface Meanings {
  /** For a customer's words, which are not kept. */
  of(text: string): Promise<Float32Array>;
  /** For the flow's texts and the stock ones. */
  ofKnown(text: string): Promise<Float32Array>;
}

const KEPT_TEXTS = 20_000;

export async function meaningsOf(encoder: Encoder): Promise<Meanings> {
  const stock = new Map<string, Float32Array>();
  for (const text of Object.values(INTENTS).flat()) stock.set(text, await encoder.embed(text));
  const common = meanOf([...stock.values()]);
  const known = new LRUCache<string, Float32Array>({ max: KEPT_TEXTS });

  const of = async (text: string) => without(common, stock.get(text) ?? (await encoder.embed(text)));
  return {
    of,
    async ofKnown(text) {
      const vector = known.get(text) ?? (await of(text));
      known.set(text, vector);
      return vector;
    },
  };
}

export function similarity(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

export function meanOf(vectors: readonly Float32Array[]): Float32Array {
  return unit(vectors.reduce((sum, vector) => sum.map((value, i) => value + (vector[i] ?? 0))));
}

/** `vector` with nothing left of `direction`. */
export function without(direction: Float32Array, vector: Float32Array): Float32Array {
  const shared = similarity(vector, direction);
  return unit(vector.map((value, i) => value - shared * (direction[i] ?? 0)));
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(similarity(vector, vector)) || 1;
  return vector.map((value) => value / length);
}
