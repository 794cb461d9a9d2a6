import type { StockList } from "#protocol";
import { useAction } from "../kit/index.ts";
import { PriceButton, ReplacedPrice } from "./price-button.tsx";
import { useStockStrings } from "./strings.ts";
import { Switch } from "./switch.tsx";
import type { OfferChange, StockChange } from "./use-stock.ts";

type Item = StockList["items"][number];

interface Props {
  item: Item;
  variant: NonNullable<Item["variants"]>[number];
  change(item: Item, stock: StockChange): Promise<void>;
}

export function VariantRow({ item, variant, change }: Props) {
  const t = useStockStrings();
  const { id, name, sku, price, in_stock } = variant;
  const set = (offer: OfferChange) => change(item, { variants: { [id]: offer } });
  const { run, busy } = useAction(set);
  const fullName = `${item.name} (${name})`;
  const pricing = { name: fullName, offer: variant, onSet: (amount: number | null) => set({ amount }) };
  return (
    <tr className="variant" data-variant={id} data-of={item.id} aria-busy={busy}>
      <td className="product-name">
        {name}
        <div className="row product-price">
          <span className="small muted">{[price, sku].filter(Boolean).join(" · ")}</span>
          <PriceButton id={`${item.id}/${id}`} {...pricing} />
        </div>
        <ReplacedPrice {...pricing} />
      </td>
      <td>
        <Switch
          name="in_stock"
          label={`${t.head[1]}: ${fullName}`}
          on={in_stock}
          onFlip={() => run({ in_stock: !in_stock })}
        />
      </td>
      <td />
    </tr>
  );
}
