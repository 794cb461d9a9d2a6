import { useState } from "react";
import type { ImportedTenant } from "#protocol";
import { api, Button, Dialog, Field, FormDialog, refetchAll, useStoredState } from "../kit/index.ts";
import { proposeId } from "./propose-id.ts";
import { useShopStrings } from "./strings.ts";

interface Props<Made> {
  onMade(made: Made): void;
  onClose(): void;
}

export function NewShop({ taken, onMade, onClose }: Props<string> & { taken: readonly string[] }) {
  const t = useShopStrings();
  const [title, setTitle] = useStoredState("shop/title", "");
  const [typedId, setTypedId] = useState<string>();
  const name = typedId ?? proposeId(title, taken);
  async function create() {
    await api("POST", "/tenants", { name, title });
    await refetchAll();
    onMade(name);
  }
  return (
    <FormDialog storeAs="shop" title={t.new} submit={t.create} onSubmit={create} onClose={onClose}>
      <Field label={t.title}>
        <input name="title" required maxLength={100} value={title} onChange={({ target }) => setTitle(target.value)} />
      </Field>
      <Field label={t.id} hint={t.idHint}>
        <input
          name="name"
          required
          pattern="[a-z0-9][a-z0-9_\-]{0,63}"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={name}
          onChange={({ target }) => setTypedId(target.value)}
        />
      </Field>
    </FormDialog>
  );
}

export function ImportShop({ onMade, onClose }: Props<ImportedTenant>) {
  const t = useShopStrings();
  async function upload(form: FormData) {
    const imported = await api<ImportedTenant>("POST", "/imports", form.get("file"));
    await refetchAll();
    onMade(imported);
  }
  return (
    <FormDialog title={t.import} submit={t.importSubmit} onSubmit={upload} onClose={onClose}>
      <Field label={t.file} hint={t.fileHint}>
        <input name="file" type="file" required accept=".gz,application/gzip" />
      </Field>
    </FormDialog>
  );
}

/** What is left to do after an import. */
export function ImportedShop({
  imported,
  title,
  onMade,
  onClose,
}: Props<string> & { imported: ImportedTenant; title: string }) {
  const t = useShopStrings();
  return (
    <Dialog title={t.imported(title)} onClose={onClose}>
      <div className="stack" data-imported={imported.tenant}>
        <p>{t.conversations(imported.sessions)}</p>
        <p>{t.newAddress}</p>
        {imported.secrets.length > 0 && (
          <div>
            <p>{t.typeAgain}</p>
            <ul>
              {imported.secrets.map((key) => (
                <li key={key}>{t.secrets[key] ?? t.endpointSecret(key.split(".").slice(1, -1).join("."))}</li>
              ))}
            </ul>
          </div>
        )}
        <p>{t.inviteAgain}</p>
        <div className="row end">
          <Button variant="primary" data-action="invite" onClick={() => onMade(imported.tenant)}>
            {t.invite}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
