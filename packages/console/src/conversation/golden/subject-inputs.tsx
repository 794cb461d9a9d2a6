import { X } from "lucide-react";
import { Button, Field, Select, useLabels } from "../../kit/index.ts";
import { useProductName, useStock } from "../../stock/use-stock.ts";
import { useGoldenStrings } from "./strings.ts";

/** As the API's limit. The protocol is imported for its types alone, which keeps it out of the bundle. */
const MOST_COMPARED = 4;

export function FaqInput({ id = "", onChange }: { id?: string; onChange(id: string | undefined): void }) {
  const t = useGoldenStrings();
  const { faqs } = useLabels();
  return (
    <Field label={t.faq}>
      <Select
        name="faq_id"
        value={id}
        options={[["", "—"], ...Object.entries(faqs)]}
        onPick={(picked) => onChange(picked || undefined)}
      />
    </Field>
  );
}

export function ProductsInput({ ids, onChange }: { ids: readonly string[]; onChange(ids: string[]): void }) {
  const t = useGoldenStrings();
  const nameOf = useProductName(true);
  const others = useStock().data?.items.filter(({ id }) => !ids.includes(id)) ?? [];
  return (
    <fieldset className="field">
      <legend>{t.products}</legend>
      {ids.map((id) => (
        <div key={id} className="row spread" data-product={id}>
          {nameOf(id)}
          <Button
            variant="quiet"
            icon={X}
            aria-label={t.remove(nameOf(id))}
            onClick={() => onChange(ids.filter((other) => other !== id))}
          />
        </div>
      ))}
      {ids.length < MOST_COMPARED && (
        <Select
          name="product_ids"
          aria-label={t.addProduct}
          value=""
          options={[["", `${t.addProduct}…`], ...others.map(({ id, name }) => [id, name] as const)]}
          onPick={(id) => onChange([...ids, id])}
        />
      )}
    </fieldset>
  );
}
