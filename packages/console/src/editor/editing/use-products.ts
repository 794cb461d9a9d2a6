import { useMemo, useState } from "react";
import { dataOf, toYaml } from "#edit";
import type { CatalogueView } from "#protocol";
import { NO_CHANGE, useCatalogue } from "../catalogue/use-catalogue.ts";
import { FLOW, type Sources } from "../draft/sources.ts";
import { areSame } from "../draft/working-copy.ts";

export type Product = NonNullable<CatalogueView["products"]>[number];

/** The draft's products by id, and their columns. They are read with a bare flow, so they show while the real one has errors. */
export function useProducts(sources: Sources, languages: readonly string[]) {
  const bare = { format: 1, name: "-", languages, start: "end", nodes: { end: { handoff: "end" } } };
  const wanted = {
    ...Object.fromEntries(Object.entries(sources).filter(([name]) => /^(products|catalogue)\./.test(name))),
    [FLOW]: toYaml(dataOf(bare)),
  };
  const [files, setFiles] = useState<Sources>(wanted);
  if (!areSame(files, wanted)) setFiles(wanted);
  const { view, stale } = useCatalogue(NO_CHANGE, files);
  return useMemo(
    () => ({
      products: new Map(view?.products?.map((product) => [product.id, product])),
      columns: view?.columns ?? [],
      /** False while they are on their way, or their files have errors. */
      areProductsRead: !stale && Boolean(view?.products),
      usefulColumns: view?.useful_columns ?? [],
      variantColumns: view?.variant_columns ?? [],
    }),
    [view, stale],
  );
}
