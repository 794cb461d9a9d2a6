/** Two measurements from one run, and the bound that their ratio should keep. */
export interface Ratio {
  readonly name: string;
  readonly unit: string;
  readonly value: number;
  readonly against: number;
  readonly atMost?: number;
  readonly atLeast?: number;
}

export const median = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

export async function milliseconds(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Takes turns between the two, so that a busy spell on the machine falls on both, and gives their medians. */
export async function alternate(rounds: number, value: () => Promise<number>, against: () => Promise<number>) {
  const values: number[] = [];
  const baselines: number[] = [];
  for (let round = 0; round < rounds; round++) {
    baselines.push(await against());
    values.push(await value());
  }
  return { value: median(values), against: median(baselines) };
}
