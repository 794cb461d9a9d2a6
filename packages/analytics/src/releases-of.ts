import { type Analytics, latencyAt, type Metric, tallyName, tallyParts } from "#protocol";
import type { Sums } from "./sums.ts";

type Release = Analytics["releases"][number];
type Counts = [name: string, count: number][];

/** One for each pair of release and flow version, the busiest first. */
export function releasesOf(sums: Sums): Release[] {
  const errors = byBuild(sums, "error");
  const withModel = byBuild(sums, "model_latency");
  const withoutModel = byBuild(sums, "latency");
  return [...new Set([...withModel.keys(), ...withoutModel.keys()])]
    .map((build) => {
      const [release = "", flow_version = ""] = tallyParts(build);
      const with_model = latencyOf(withModel.get(build));
      const without_model = latencyOf(withoutModel.get(build));
      return {
        release,
        flow_version,
        turns: (with_model?.turns ?? 0) + (without_model?.turns ?? 0),
        failed: sums.of("failed", build),
        errors: (errors.get(build) ?? []).map(([code, count]) => ({ code, count })),
        with_model,
        without_model,
      };
    })
    .sort((a, b) => b.turns - a.turns);
}

function byBuild(sums: Sums, metric: Metric): Map<string, Counts> {
  const builds = new Map<string, Counts>();
  for (const [name, count] of sums.ranked(metric)) {
    const [release = "", version = "", rest = ""] = tallyParts(name);
    const build = tallyName(release, version);
    builds.set(build, [...(builds.get(build) ?? []), [rest, count]]);
  }
  return builds;
}

export function latencyOf(counts: Counts = []): Release["with_model"] {
  if (counts.length === 0) return null;
  let turns = 0;
  const steps = counts
    .toSorted((a, b) => Number(a[0]) - Number(b[0]))
    .map(([step, count]) => {
      turns += count;
      return { ms: latencyAt(Number(step)), within: turns };
    });
  const percentile = (rank: number) => steps.find(({ within }) => within * 100 >= rank * turns)?.ms ?? 0;
  return { turns, p50_ms: percentile(50), p95_ms: percentile(95) };
}
