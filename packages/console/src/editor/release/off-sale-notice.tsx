import { api, Button, defineStrings, Notice, toast, useAction, useTenant } from "../../kit/index.ts";
import { firstIds } from "../../stock/cautions.tsx";
import { useStock } from "../../stock/use-stock.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useProducts } from "../editing/use-products.ts";
import { goingOffSale } from "./going-off-sale.ts";

const useStrings = defineStrings({
  en: {
    stillOnSale: (names: string) =>
      `This draft takes these off sale, but customers get them until it is published: ${names}.`,
    now: "Take them off sale now",
    done: "They are off sale. To undo that, use the switches under Stock.",
  },
  es: {
    stillOnSale: (names) =>
      `Este borrador saca de la venta lo siguiente, pero se sigue ofreciendo hasta que se publique: ${names}.`,
    now: "Sacar de la venta ya",
    done: "Ya no se ofrece. Para deshacerlo, usa los interruptores de Stock.",
  },
});

/** Offers the switches of Stock for what the draft takes off sale, so that nothing in the draft can hold that up. */
export function OffSaleNotice() {
  const t = useStrings();
  const path = useTenant().base;
  const { base } = useDraft();
  const { products, languages, areProductsRead } = useEditing();
  const published = useProducts(base.sources, languages).products;
  const stock = useStock(base.version !== null);
  const going = areProductsRead ? goingOffSale(stock.data?.items ?? [], published, products) : [];
  const { run, busy } = useAction(async () => {
    await api("PUT", `${path}/stock`, { items: going.map(({ change }) => change) });
    await stock.mutate();
    toast(t.done);
  });
  if (going.length === 0) return null;
  return (
    <Notice tone="warn" className="row spread" data-part="off-sale">
      {t.stillOnSale(firstIds(going.map(({ name }) => name)))}
      <Button data-action="recall" busy={busy} onClick={() => run()}>
        {t.now}
      </Button>
    </Notice>
  );
}
