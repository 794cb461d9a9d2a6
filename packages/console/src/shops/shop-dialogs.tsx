import { useState } from "react";
import { api, download, Field, FormDialog, refetchAll, toast, withQuery } from "../kit/index.ts";
import { useShopStrings } from "./strings.ts";

interface ShopProps {
  shop: { name: string; title: string };
  onClose(): void;
}

const baseOf = ({ name }: ShopProps["shop"]) => `/tenants/${encodeURIComponent(name)}`;

export function ExportShop({ shop, onClose }: ShopProps) {
  const t = useShopStrings();
  const file = `senda-${shop.name}-${new Date().toISOString().slice(0, 10)}.jsonl.gz`;
  const save = () => download(`${baseOf(shop)}/export-all`, file);
  return (
    <FormDialog title={t.titles.export(shop.title)} submit={t.export} onSubmit={save} onClose={onClose}>
      <p>{t.exportHint}</p>
    </FormDialog>
  );
}

export function SuspendShop({ shop, onClose }: ShopProps) {
  const t = useShopStrings();
  const suspend = () => api("POST", `${baseOf(shop)}/suspend`).then(refetchAll);
  return (
    <FormDialog danger title={t.titles.suspend(shop.title)} submit={t.suspend} onSubmit={suspend} onClose={onClose}>
      <p>{t.suspendHint}</p>
    </FormDialog>
  );
}

export function ResumeShop({ shop, onClose }: ShopProps) {
  const t = useShopStrings();
  const resume = () => api("POST", `${baseOf(shop)}/resume`).then(refetchAll);
  return (
    <FormDialog title={t.titles.resume(shop.title)} submit={t.resume} onSubmit={resume} onClose={onClose}>
      <p>{t.resumeHint}</p>
    </FormDialog>
  );
}

export function EraseShop({ shop, onClose, onErased = refetchAll }: ShopProps & { onErased?(): unknown }) {
  const t = useShopStrings();
  const [typed, setTyped] = useState("");
  async function erase() {
    await api("DELETE", withQuery(baseOf(shop), { confirm: typed.trim() }));
    toast(t.erased);
    await onErased();
  }
  return (
    <FormDialog danger title={t.titles.erase(shop.title)} submit={t.eraseForGood} onSubmit={erase} onClose={onClose}>
      <p>{t.eraseHint}</p>
      <Field label={t.confirm(shop.name)}>
        <input
          name="confirm"
          required
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
    </FormDialog>
  );
}
