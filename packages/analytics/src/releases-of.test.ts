import { expect, it } from "vitest";
import { latencyStep } from "#protocol";
import { releasesOf } from "./releases-of.ts";
import { Sums } from "./sums.ts";

const turns = (build: string, ms: number, value: number) => ({
  metric: "latency",
  name: `${build}\t${latencyStep(ms)}`,
  value,
});

it("gives each build its own percentiles, rounded up by at most a fifth and a millisecond", () => {
  const totals = [turns("1\tb", 0, 1), turns("1\ta", 9_000, 5), turns("1\ta", 700, 45), turns("1\ta", 4, 50)];
  const [busy, quiet] = releasesOf(new Sums(totals));
  expect(busy).toMatchObject({ flow_version: "a", turns: 100, with_model: null });
  expect(quiet?.without_model).toEqual({ turns: 1, p50_ms: 1, p95_ms: 1 });
  for (const [given, real] of [
    [busy?.without_model?.p50_ms, 4],
    [busy?.without_model?.p95_ms, 700],
  ] as const) {
    expect(given).toBeGreaterThanOrEqual(real);
    expect(given).toBeLessThanOrEqual(real * 1.2 + 1);
  }
});
