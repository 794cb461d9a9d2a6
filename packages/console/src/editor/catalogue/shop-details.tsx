import { useState } from "react";
import type { CatalogueView, SettingFault } from "#protocol";
import {
  ApiError,
  api,
  Button,
  currencyOptions,
  defineStrings,
  Field,
  FormDialog,
  Notice,
  Select,
  StoredInput,
  useLanguage,
  useTenant,
} from "../../kit/index.ts";
import { useFaultText } from "../../settings/use-fault-text.ts";
import { refreshCatalogue } from "./use-catalogue.ts";

export type Unset = NonNullable<CatalogueView["unset"]>;

const useStrings = defineStrings({
  en: {
    currency: "Currency of the prices",
    choose: "Choose…",
    shop_url: "Your shop's address, for each product's link",
    example: "Such as myshop.com",
    hint: "These are saved at once, and an owner can change them under Settings.",
    lacks: { currency: "Prices are shown with no currency.", shop_url: "Products have no link to your shop." },
    complete: "Fill this in",
  },
  es: {
    currency: "Moneda de los precios",
    choose: "Elegir…",
    shop_url: "Dirección de tu tienda, para el enlace de cada producto",
    example: "Por ejemplo, mitienda.com",
    hint: "Se guardan al instante, y un propietario puede cambiarlos en Ajustes.",
    lacks: { currency: "Los precios se muestran sin moneda.", shop_url: "Los productos no tienen enlace a tu tienda." },
    complete: "Completar",
  },
});

/** Saves what a form with `ShopDetailBoxes` holds. */
export function useShopDetails() {
  const { base } = useTenant();
  const faultText = useFaultText();

  return async (form: FormData): Promise<void> => {
    const [currency, address] = ["currency", "shop_url"].map((key) => String(form.get(key) ?? "").trim() || undefined);
    if (!currency && !address) return;
    const shop_url = address && (address.includes("://") ? address : `https://${address}`);
    await api("POST", `${base}/catalogue/shop`, { currency, shop_url }).catch((error) => {
      const [fault] = (error instanceof ApiError && (error.body.settings as SettingFault[] | undefined)) || [];
      throw fault ? new Error(faultText(fault)) : error;
    });
    refreshCatalogue();
  };
}

export function ShopDetailBoxes({ unset }: { unset: Unset }) {
  const t = useStrings();
  const language = useLanguage();
  if (unset.length === 0) return null;
  return (
    <div className="stack tight" data-part="shop-details">
      {unset.map(({ key, proposal }) => (
        <Field key={`${key} ${proposal}`} label={t[key]} hint={key === "shop_url" && t.example}>
          {key === "currency" ? (
            <Select name={key} defaultValue={proposal} options={[["", t.choose], ...currencyOptions(language)]} />
          ) : (
            <StoredInput name={key} inputMode="url" autoCapitalize="none" spellCheck={false} defaultValue={proposal} />
          )}
        </Field>
      ))}
      <p className="small muted">{t.hint}</p>
    </div>
  );
}

/** For a catalogue that was taken without them. */
export function LackingDetails({ unset = [] }: Pick<CatalogueView, "unset">) {
  const t = useStrings();
  const save = useShopDetails();
  const [isOpen, setOpen] = useState(false);
  const needed = unset.filter(({ is_needed }) => is_needed);
  if (needed.length === 0) return null;
  return (
    <Notice tone="warn" className="row spread" data-part="lacking">
      {needed.map(({ key }) => t.lacks[key]).join(" ")}
      <Button data-action="complete-shop" onClick={() => setOpen(true)}>
        {t.complete}
      </Button>
      {isOpen && (
        <FormDialog title={t.complete} storeAs="shop-details" onSubmit={save} onClose={() => setOpen(false)}>
          <ShopDetailBoxes unset={needed} />
        </FormDialog>
      )}
    </Notice>
  );
}
