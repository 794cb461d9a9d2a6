import type { Facts } from "#protocol";
import { factOf } from "../facts/facts.ts";
import type { RecommendNode, SafetyRule, Selector } from "../flow/flow.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { rulesFor } from "../flow/safety.ts";
import { inOrder, matcher } from "../flow/select.ts";
import { remember } from "../proof/diagram.ts";
import { gate, isSafe, isStocked, onOffer } from "./gate.ts";

export interface Picked {
  readonly products: readonly Product[];
  /** Those that would be among them, were they in stock. */
  readonly soldOut: readonly Product[];
}

/** What a `recommend` step shows for these facts. */
export function pick(context: Context, node: RecommendNode, facts: Facts): Picked {
  const { selector } = node;
  const named = selector ? factOf(context.shelf?.picks ?? {}, node.id) : node.products;
  if (named || !selector) {
    const safe = (named ?? []).flatMap((id) => gate(context, { facts }, id) ?? []);
    return { products: safe.filter(isStocked), soldOut: safe.filter((product) => !isStocked(product)) };
  }
  const safe = leadersOf(context, node, selector)
    .filter(([first]) => first && isSafe(context, facts, first.product.id))
    .flat()
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ product }) => gate(context, { facts }, product.id) ?? []);
  return {
    products: safe.filter(isStocked).slice(0, selector.limit),
    soldOut: safe.slice(0, selector.limit).filter((product) => !isStocked(product)),
  };
}

type Leaders = readonly (readonly { readonly product: Product; readonly rank: number }[])[];

const known = new WeakMap<
  RecommendNode,
  WeakMap<object, Pick<Context, "live" | "trial"> & { readonly leaders: Leaders }>
>();

/**
 * Candidates under the same rules are safe together or not at all, so only the first few of each such group can ever
 * be shown. They are found once for each shelf, and a turn costs the same however large the catalogue.
 */
function leadersOf(context: Context, node: RecommendNode, { where, order, limit }: Selector): Leaders {
  const { version, live, trial, shelf } = context;
  const own = known.get(node) ?? new WeakMap();
  const held = own.get(shelf ?? live);
  if (held?.live === live && held.trial === trial) return held.leaders;

  const matches = matcher(where);
  const offered = node.products.flatMap((id) => {
    const [product, listed] = [onOffer(context, id), version.knowledge.products.get(id)];
    // A new price may take it out of the range that the selector asks for.
    const stays =
      product && listed && (product.amount === listed.amount || matches({ ...listed, amount: product.amount }));
    return stays ? product : [];
  });
  type Group = { readonly members: Leaders[number][number][]; stocked: number };
  const groups = new Map<string, Group>();
  const numbers = new Map<readonly SafetyRule[], number>();
  const numberOf = (rules: readonly SafetyRule[]) => remember(numbers, rules, () => numbers.size);
  for (const [rank, product] of inOrder(offered, order).entries()) {
    const rules = [version, live, trial ?? live].map(({ flow }) => numberOf(rulesFor(flow, product.id)));
    const group = remember(groups, rules.join(), () => ({ members: [], stocked: 0 }));
    if (isStocked(product) ? group.stocked++ < limit : group.members.length < limit)
      group.members.push({ product, rank });
  }
  const leaders = [...groups.values()].map(({ members }) => members);
  known.set(node, own.set(shelf ?? live, { live, trial, leaders }));
  return leaders;
}
