import { type Analytics, type Metric, type Resolution, ResolutionKind, tallyName, tallyParts } from "#protocol";
import type { Figures } from "#store";
import { Sums } from "./sums.ts";

export function resolutionOf(sums: Sums): Analytics["resolution"] {
  const byNode = (metric: Metric) =>
    [...new Set(sums.ranked(metric).map(([name]) => tallyParts(name)[0] ?? ""))]
      .map((node) => ({ node, ...countByKind((kind) => sums.of(metric, tallyName(node, kind))) }))
      .sort((a, b) => b.total - a.total);
  return {
    ...conversationsIn(sums),
    by_ending: byNode("fate_at_ending"),
    by_try: byNode("fate_at_try").map((row) => ({
      ...row,
      worked: sums.of("fate_at_try", tallyName(row.node, "worked")),
    })),
  };
}

export const conversationsIn = (sums: Sums) => countByKind((kind) => sums.of("fate", kind));

export const byChannel = (totals: Figures["channels"]): Analytics["channels"] =>
  [...new Set(totals.map(({ channel }) => channel))].map((channel) => ({
    channel,
    ...conversationsIn(new Sums(totals.filter((total) => total.channel === channel))),
  }));

export const endedOf = (sums: Sums): Analytics["ended"] =>
  sums.ranked("fate_at_node").map(([name, sessions]) => {
    const [node = "", resolution] = tallyParts(name);
    return { node, resolution: resolution as ResolutionKind, sessions };
  });

export function countByKind(of: (kind: ResolutionKind) => number): Resolution {
  const counts = ResolutionKind.options.map((kind) => [kind, of(kind)] as const);
  return { total: counts.reduce((sum, [, count]) => sum + count, 0), ...Object.fromEntries(counts) } as Resolution;
}
