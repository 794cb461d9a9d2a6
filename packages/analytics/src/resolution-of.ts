import { type Analytics, type Metric, type Resolution, type ResolutionKind, tallyName, tallyParts } from "#protocol";
import type { Figures } from "#store";
import { Sums } from "./sums.ts";

/** `going` is, by node, the conversations that are still under way there, and so not abandoned yet. */
export function resolutionOf(sums: Sums, going: ReadonlyMap<string, number>, allGoing: number) {
  const byNode = (metric: Metric) =>
    [...new Set(sums.ranked(metric).map(([name]) => tallyParts(name)[0] ?? ""))]
      .map((node) => ({ node, ...countByKind((kind) => sums.of(metric, tallyName(node, kind)), going.get(node) ?? 0) }))
      .sort((a, b) => b.total - a.total);
  return {
    ...countByKind((kind) => sums.of("fate", kind), allGoing),
    by_ending: byNode("fate_at_ending"),
    by_try: byNode("fate_at_try").map((row) => ({
      ...row,
      worked: sums.of("fate_at_try", tallyName(row.node, "worked")),
    })),
  };
}

export function byChannel(totals: Figures["channels"]): Analytics["channels"] {
  return [...new Set(totals.map(({ channel }) => channel))].map((channel) => {
    const own = totals.filter((total) => total.channel === channel);
    const sums = new Sums(own);
    const going = own.find(({ metric }) => metric === "going")?.value;
    return { channel, ...countByKind((kind) => sums.of("fate", kind), going) };
  });
}

export function countByKind(of: (kind: ResolutionKind) => number, going = 0): Resolution {
  const ended = {
    resolved: of("resolved"),
    unresolved: of("unresolved"),
    handed_off: of("handed_off"),
    unrated: of("unrated"),
    waiting: of("waiting"),
  };
  const total = Object.values(ended).reduce((sum, count) => sum + count, of("open"));
  return { total, ...ended, abandoned: Math.max(0, of("open") - going) };
}
