import { type Analytics, type Metric, Status, tallyName, tallyParts } from "#protocol";
import type { Figures } from "#store";
import { adviceOf, tablesOf } from "./advice-of.ts";
import { funnelOf } from "./funnel-of.ts";
import type { Names } from "./names.ts";
import { latencyOf, releasesOf } from "./releases-of.ts";
import { byChannel, conversationsIn, endedOf, resolutionOf } from "./resolution-of.ts";
import { summaryOf } from "./summary-of.ts";
import { Sums } from "./sums.ts";

export const DAILY: readonly Metric[] = ["status", "helped", "fate", "calls", "tokens_in", "tokens_out"];

/** The index's totals as the API gives them, each list with its largest first. `days` is the whole period. */
export function analyticsOf(
  figures: Figures,
  days: readonly string[],
  names: Names,
): Omit<Analytics, "missed_messages" | "timezone" | "trial" | "month" | "expired" | "previous" | "to_mend"> {
  const sums = new Sums(figures.totals);
  const resolution = resolutionOf(sums);
  const dropped = (node: string) => sums.of("fate_at_node", tallyName(node, "abandoned"));
  return {
    from: days[0] as string,
    to: days.at(-1) as string,
    summary: summaryOf(sums),
    sessions: sums.all("status"),
    generated: sums.all("generated"),
    generated_left_out: figures.generatedLeftOut,
    statuses: statusesOf(sums, "status"),
    helped: statusesOf(sums, "helped"),
    inbox: {
      waiting: sums.of("inbox", "waiting"),
      assigned: sums.of("inbox", "assigned"),
      all_waiting: figures.allWaiting,
    },
    ended: endedOf(sums),
    resolution,
    advice: adviceOf(sums, names),
    tables: tablesOf(sums, names),
    channels: byChannel(figures.channels),
    first_reply: latencyOf(sums.ranked("first_reply")),
    going: resolution.going,
    days: days.map((day) => {
      const own = new Sums(figures.days.filter((total) => total.day === day));
      const use = { calls: own.all("calls"), input_tokens: own.all("tokens_in"), output_tokens: own.all("tokens_out") };
      const counts = { statuses: statusesOf(own, "status"), helped: statusesOf(own, "helped") };
      return { day, ...counts, resolution: conversationsIn(own), ...use };
    }),
    drop_off: sums
      .ranked("reached")
      .map(([node, reached]) => ({ node, reached, dropped: dropped(node) }))
      .sort((a, b) => b.dropped - a.dropped),
    traffic: sums.ranked("walked").map(([name, sessions]) => {
      const [from = "", to = ""] = tallyParts(name);
      return { from, to, sessions };
    }),
    releases: releasesOf(sums),
    flags: sums.ranked("flagged").map(([name, sessions]) => {
      const [node = "", kind = ""] = tallyParts(name);
      return { node, kind, sessions };
    }),
    products: sums.ranked("product").map(([id, sessions]) => ({ id, name: names.product(id), sessions })),
    sales: { by_product: funnelOf(sums, "product", names.product), by_ending: funnelOf(sums, "ending", String) },
    handoffs: sums.ranked("handoff").map(([reason, sessions]) => ({ reason, sessions })),
    missed: sums.ranked("missed").map(([node, messages]) => ({ node, messages })),
    understanding: sums.ranked("typed").map(([field, typed]) => ({
      field,
      label: names.field(field),
      typed,
      understood: sums.of("understood", field),
      suggested: sums.of("suggested", field),
    })),
    models: sums.ranked("calls").map(([model_id, calls]) => ({
      model_id,
      calls,
      input_tokens: sums.of("tokens_in", model_id),
      output_tokens: sums.of("tokens_out", model_id),
    })),
  };
}

const statusesOf = (sums: Sums, metric: Metric) =>
  Object.fromEntries(Status.options.map((status) => [status, sums.of(metric, status)])) as Analytics["statuses"];
