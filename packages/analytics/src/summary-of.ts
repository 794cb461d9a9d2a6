import { type Summary, tallyParts } from "#protocol";
import type { Sums } from "./sums.ts";

/** The figures that an owner looks at first, and by which months are compared. */
export function summaryOf(sums: Sums): Summary {
  return {
    sessions: sums.all("status"),
    resolved: sums.of("fate", "resolved"),
    recommended: sums.of("funnel", "recommended"),
    clicked: sums.of("funnel", "clicked"),
    bought: sums.of("funnel", "bought"),
    revenue: revenueOf(sums),
    handed_off: sums.of("fate", "handed_off"),
    helped: sums.all("helped"),
  };
}

/** An order is counted for one product, so the products' revenues add up to the whole. Currencies never do. */
function revenueOf(sums: Sums): Summary["revenue"] {
  const thousandths = new Map<string, number>();
  for (const [name, value] of sums.ranked("revenue")) {
    const [by, , currency = ""] = tallyParts(name);
    if (by === "product") thousandths.set(currency, (thousandths.get(currency) ?? 0) + value);
  }
  return [...thousandths].sort().map(([currency, value]) => ({ currency, amount: value / 1000 }));
}
