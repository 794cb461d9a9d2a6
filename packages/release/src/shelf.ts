import type { Stock, StoredShelf } from "#protocol";
import type { VersionPorts } from "./ports.ts";

type Item = StoredShelf["items"][number];

/** Sets stock, prices and recalls. When it returns, every server has them within a second. */
export async function changeShelf(
  { versions, compiled }: Pick<VersionPorts, "versions" | "compiled">,
  tenant: string,
  changes: readonly (Stock & { readonly id: string })[],
): Promise<{ updated: number; unknown: string[] }> {
  const { products } = (await compiled.live(tenant)).knowledge;
  const shelf = await versions.shelf(tenant).update((held) => {
    const items = new Map(held?.items.map((item) => [item.id, item]));
    for (const { id, in_stock, amount, withdrawn } of changes) {
      const [old, product] = [items.get(id), products.get(id)];
      // A recall is kept even for a product that is not live, since a rollback or an import may bring it back.
      const item: Item = { ...old, id, withdrawn: (withdrawn ?? old?.withdrawn) || undefined };
      // What only repeats the version is not kept, so that the next export can say otherwise.
      if (product && in_stock !== undefined)
        item.in_stock = in_stock && product.inStock !== false ? undefined : in_stock;
      if (product && amount !== undefined)
        Object.assign(
          item,
          amount === product.amount ? { amount: undefined, over: undefined } : { amount, over: product.amount },
        );
      if ((item.withdrawn ?? item.in_stock ?? item.amount) === undefined) items.delete(id);
      else items.set(id, item);
    }
    const next = [...items.values()];
    const textOf = (list: readonly Item[]) =>
      JSON.stringify(list.map((it) => [it.id, it.in_stock, it.amount, it.over, it.withdrawn]));
    return textOf(next) === textOf(held?.items ?? [])
      ? undefined
      : { revision: (held?.revision ?? 0) + 1, items: next };
  });
  // Also when nothing changed: an earlier attempt may have died between the two writes.
  const revision = shelf?.revision ?? 0;
  await versions
    .live(tenant)
    .update((pointer) => (pointer && (pointer.shelf ?? 0) < revision ? { ...pointer, shelf: revision } : undefined));
  compiled.moved(tenant);
  const ids = [...new Set(changes.map(({ id }) => id))];
  const unknown = ids.filter((id) => !products.has(id));
  return { updated: ids.length - unknown.length, unknown };
}
