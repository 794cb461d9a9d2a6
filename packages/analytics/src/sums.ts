import type { Metric } from "#protocol";
import type { Figures } from "#store";

export class Sums {
  readonly #metrics = new Map<string, Map<string, number>>();

  constructor(totals: Figures["totals"]) {
    for (const { metric, name, value } of totals)
      this.#metrics.set(metric, (this.#metrics.get(metric) ?? new Map()).set(name, value));
  }

  of(metric: Metric, name: string): number {
    return this.#metrics.get(metric)?.get(name) ?? 0;
  }

  /** Largest first. */
  ranked(metric: Metric): [name: string, value: number][] {
    return [...(this.#metrics.get(metric) ?? [])].sort((a, b) => b[1] - a[1]);
  }

  all(metric: Metric): number {
    return this.ranked(metric).reduce((sum, [, value]) => sum + value, 0);
  }
}
