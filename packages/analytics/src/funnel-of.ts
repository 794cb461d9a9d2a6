import { type Analytics, tallyName, tallyParts } from "#protocol";
import type { Sums } from "./sums.ts";

/** From recommended to bought, for each product or each ending. One that was only ever sold out comes last. */
export function funnelOf(
  sums: Sums,
  by: "product" | "ending",
  nameOf: (id: string) => string,
): Analytics["sales"]["by_product"] {
  const own = (metric: "sold_out" | "revenue") =>
    sums.ranked(metric).flatMap(([name, value]) => {
      const [kind, id = "", currency = ""] = tallyParts(name);
      return kind === by ? { id, currency, value } : [];
    });
  const revenue = own("revenue");
  const ids = new Set([...sums.ranked(by).map(([id]) => id), ...own("sold_out").map(({ id }) => id)]);
  return [...ids].map((id) => ({
    id,
    name: nameOf(id),
    recommended: sums.of(by, id),
    clicked: sums.of("clicked", tallyName(by, id)),
    bought: sums.of("bought", tallyName(by, id)),
    sold_out: sums.of("sold_out", tallyName(by, id)),
    revenue: revenue.flatMap(({ id: of, currency, value }) => (of === id ? { currency, amount: value / 1000 } : [])),
  }));
}
