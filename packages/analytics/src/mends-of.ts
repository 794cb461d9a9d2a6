import type { Analytics, Mend } from "#protocol";
import type { Names } from "./names.ts";

type Source = Pick<Analytics, "drop_off" | "missed" | "sales" | "advice" | "tables" | "handoffs">;
type Candidate = Omit<Mend, "kind">;

const stepPage = (step: string) => `editor?${new URLSearchParams({ step })}`;

/** Of each kind of fault, the place where it cost the most. The costliest comes first. */
export function mendsOf({ drop_off, missed, sales, advice, tables, handoffs }: Source, names: Names): Mend[] {
  const handedOff = (reason: string) => handoffs.find((each) => each.reason === reason)?.sessions ?? 0;
  const candidates: Record<Mend["kind"], Candidate[]> = {
    drop_off: drop_off.map(({ node, dropped }) => ({ name: names.node(node), count: dropped, page: stepPage(node) })),
    missed: missed.map(({ node, messages }) => ({
      name: names.node(node),
      count: messages,
      page: "editor?view=learning",
    })),
    sold_out: sales.by_product.map(({ name, sold_out }) => ({ name, count: sold_out, page: "stock" })),
    did_not_work: advice.by_diagnosis.map(({ name, did_not, ending }) => ({
      name,
      count: did_not,
      page: stepPage(ending),
    })),
    unsure: tables.map(({ name, unsure }) => ({ name, count: unsure, page: "editor?view=signs" })),
    dead_end: [{ name: null, count: handedOff("dead_end"), page: "editor" }],
    product_unavailable: [{ name: null, count: handedOff("product_unavailable"), page: "stock" }],
  };
  return Object.entries(candidates)
    .flatMap(([kind, all]) => {
      const [worst] = all.toSorted(byCount);
      return worst?.count ? [{ kind: kind as Mend["kind"], ...worst }] : [];
    })
    .sort(byCount);
}

const byCount = (a: Candidate, b: Candidate) => b.count - a.count;
