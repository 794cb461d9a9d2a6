import type { Product, Version } from "#engine";
import { compileOnSale, type Golden, type Sources } from "#flow";
import type { Model } from "#model";
import { Rehearsal } from "../rehearsal.ts";
import { runGolden } from "./run-golden.ts";

const isOffSale = ({ active, inStock, variants = [] }: Product) =>
  !active || inStock === false || variants.some((variant) => !variant.inStock);

const productsNamedBy = ({ turns }: Golden) =>
  turns.flatMap(({ expect, understood }) => [
    ...(expect?.product_ids ?? []),
    ...Object.keys(expect?.packs ?? {}),
    ...(understood?.product_ids ?? []),
    ...(understood?.product_id ? [understood.product_id] : []),
  ]);

/**
 * Returns a function that tells whether a golden conversation that fails would pass with products back on sale. No test
 * may keep a product on sale: like a recall, taking one off leaves the tests as they are, for the day that it is back.
 */
export function offSaleExcuser(tenant: string, version: Version, sources: Sources, model?: Model) {
  const offSale = [...version.knowledge.products.values()].filter(isOffSale).map(({ id }) => id);
  const versions = new Map<string, Version | null>();

  async function passesWith(golden: Golden, ids: readonly string[]): Promise<boolean> {
    if (ids.length === 0) return false;
    const [key, chosen] = [JSON.stringify(ids), new Set(ids)];
    if (!versions.has(key))
      versions.set(
        key,
        compileOnSale(sources, tenant, (id) => chosen.has(id)),
      );
    const onSale = versions.get(key);
    return onSale ? (await runGolden(golden, new Rehearsal(tenant, onSale, { model }))).passed : false;
  }

  return async (golden: Golden): Promise<boolean> => {
    // Its own products first, since one that has long been off sale might take their place.
    const named = productsNamedBy(golden);
    const own = offSale.filter((id) => named.includes(id));
    return (await passesWith(golden, own)) || (own.length < offSale.length && passesWith(golden, offSale));
  };
}
