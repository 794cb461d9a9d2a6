import { Store } from "lucide-react";
import { useEffect, useRef } from "react";
import type { FetchedCatalogue } from "#protocol";
import {
  api,
  Button,
  defineStrings,
  ErrorNotice,
  Field,
  FormName,
  StoredInput,
  useFormAction,
  useTenant,
  withFormData,
} from "../../kit/index.ts";

const useStrings = defineStrings({
  en: {
    address: "Or your shop's address",
    hint: "For Shopify or WooCommerce. A large shop takes a few minutes.",
    fetch: "Fetch its products",
  },
  es: {
    address: "O la dirección de tu tienda",
    hint: "Para Shopify o WooCommerce. Una tienda grande tarda unos minutos.",
    fetch: "Traer sus productos",
  },
});

/** Gives a shop's products as a file, to be previewed like any upload. */
export function ShopAddress({
  onStart,
  onFile,
}: {
  onStart(): void;
  onFile(file: File, isFetched: true): Promise<void>;
}) {
  const t = useStrings();
  const { base } = useTenant();
  const request = useRef<AbortController>(undefined);
  useEffect(() => () => request.current?.abort(), []);
  const { run, busy, error } = useFormAction(async (form: FormData) => {
    onStart();
    request.current = new AbortController();
    const [address, { signal }] = [String(form.get("address")), request.current];
    const { text } = await api<FetchedCatalogue>("POST", `${base}/draft/catalogue/fetch`, { address }, signal);
    await onFile(new File([text], address), true);
  });
  return (
    <form className="stack tight" onSubmit={withFormData(run)}>
      <FormName value="shop">
        <Field label={t.address} hint={t.hint}>
          <StoredInput name="address" inputMode="url" autoCapitalize="none" spellCheck={false} required />
        </Field>
      </FormName>
      <div className="row">
        <Button type="submit" icon={Store} busy={busy} data-action="fetch">
          {t.fetch}
        </Button>
      </div>
      <ErrorNotice error={error} />
    </form>
  );
}
