import { Pencil, Undo2 } from "lucide-react";
import { useState } from "react";
import type { StockList } from "#protocol";
import { readPrice, writeNumber } from "#text";
import { Button, Field, FormDialog, StoredInput, useAction, useLanguage } from "../kit/index.ts";
import { useFeed } from "./feed.tsx";
import { useStockStrings } from "./strings.ts";

const HIGHEST = 1e12;

interface Props {
  name: string;
  /** Tells its form from the others, so that what was typed outlives a reload. */
  id: string;
  offer: Pick<StockList["items"][number], "amount" | "price" | "replaced_price">;
  /** Null puts back the price that staff replaced. */
  onSet(amount: number | null): Promise<void>;
}

/** Only the figure is saved, so "20 USD" must not become 20 pesos. Many currencies are written with a bare $. */
const hasOtherCurrency = (typed: string, shown: string) =>
  (typed.toUpperCase().match(/[\p{L}\p{Sc}]+/gu) ?? []).some(
    (mark) => mark !== "$" && !shown.toUpperCase().includes(mark),
  );

/** Changes the price of a product or of one variant. */
export function PriceButton({ name, id, offer: { amount, price }, onSet }: Props) {
  const t = useStockStrings();
  const language = useLanguage();
  const hasFeed = useFeed()?.configured;
  const [isOpen, setOpen] = useState(false);
  // A fourth decimal keeps 8.264 from being taken for thousands.
  const written = (value: number) => writeNumber(value, language, false).replace(/[.,]\d{3}$/, "$&0");

  async function submit(form: FormData) {
    const typed = String(form.get("amount"));
    const [first, second] = readPrice(typed, language);
    if (first === undefined || first > HIGHEST || hasOtherCurrency(typed, price ?? "")) throw new Error(t.notAPrice);
    if (second !== undefined) throw new Error(t.twoPrices(written(first), written(second)));
    await onSet(first);
  }

  return (
    <>
      <Button
        variant="quiet"
        icon={Pencil}
        data-action="price"
        aria-label={`${t.changePrice}: ${name}`}
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <FormDialog title={t.changePrice} storeAs={`price/${id}`} onSubmit={submit} onClose={() => setOpen(false)}>
          <Field label={name} hint={hasFeed ? t.priceHintWithFeed : t.priceHint}>
            <StoredInput
              name="amount"
              inputMode="decimal"
              autoComplete="off"
              required
              defaultValue={amount === null ? "" : written(amount)}
            />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

/** Says that staff have set a price, and puts back the one that it replaced. */
export function ReplacedPrice({ name, offer: { replaced_price }, onSet }: Omit<Props, "id">) {
  const t = useStockStrings();
  const { run, busy } = useAction(() => onSet(null));
  if (replaced_price === undefined) return null;
  const label = t.putBack(replaced_price);
  return (
    <p>
      <Button
        variant="quiet"
        className="small"
        icon={Undo2}
        data-action="put-back"
        aria-label={`${label}: ${name}`}
        busy={busy}
        onClick={() => run()}
      >
        {label}
      </Button>
    </p>
  );
}
