import { useId, useMemo, useState } from "react";
import {
  Button,
  Dialog,
  ErrorNotice,
  Field,
  FormName,
  Loading,
  Notice,
  useFormAction,
  withFormData,
} from "../../kit/index.ts";
import { ChangedCells, firstIds } from "../../stock/cautions.tsx";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { useHeading } from "../tables/use-heading.ts";
import { MappingForm } from "./mapping-form.tsx";
import { useMappingStrings } from "./mapping-strings.ts";
import { CatalogueFindings, Unclassified } from "./notices.tsx";
import { SampleProducts } from "./sample-products.tsx";
import { ShopAddress } from "./shop-address.tsx";
import { ShopDetailBoxes, useShopDetails } from "./shop-details.tsx";
import { useCatalogueStrings } from "./strings.ts";
import { type CatalogueChange, useCatalogue } from "./use-catalogue.ts";
import { usePendingUpload } from "./use-pending-upload.ts";

const MAX_BYTES = 50 * 2 ** 20;

export function UploadDialog({ fromFeed, onClose }: { fromFeed: boolean; onClose(): void }) {
  const t = useCatalogueStrings();
  const editor = useEditorStrings();
  const heading = useHeading();
  const { store } = useDraft();
  const known = useEditing().words;
  const words = useMappingStrings();
  const { pending, upload, choose, setMapping, forget } = usePendingUpload();
  const corrected = JSON.stringify(pending?.mapping);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `corrected` stands for the mapping, which is parsed anew
  const request = useMemo<CatalogueChange | undefined>(
    () => (fromFeed ? { from_feed: true } : upload === undefined ? undefined : { upload, mapping: pending?.mapping }),
    [fromFeed, upload, corrected],
  );
  const [tooLarge, setTooLarge] = useState(false);
  const { view, error, stale, retry } = useCatalogue(request);
  const choosing = useFormAction(async (file: File | undefined, isFetched?: boolean) => {
    if (!file) return;
    setTooLarge(file.size > MAX_BYTES);
    if (file.size > MAX_BYTES) forget();
    else await choose(file, isFetched);
  });
  const ready = stale ? undefined : view;
  // The form stays while a correction is on its way.
  const table = fromFeed || !request ? undefined : (pending?.mapping ? view : ready)?.table;
  const unconfirmed = (pending?.mapping && !pending.confirmed) || ready?.table?.guessed ? table : undefined;
  const changes = unconfirmed ? undefined : ready?.changes;
  const nameOf = (id: string) => ready?.products?.find((each) => each.id === id)?.name ?? known.product(id);
  function close() {
    if (!fromFeed) forget();
    onClose();
  }
  const form = useId();
  const saveDetails = useShopDetails();
  // A shop that was read from its address has said both, which a later export may not.
  const asked = ready?.unset?.filter(({ is_needed, proposal }) => is_needed || (pending?.isFetched && proposal)) ?? [];
  const applying = useFormAction(async (details: FormData) => {
    await saveDetails(details);
    close();
    store.change(ready?.files ?? {});
  });

  return (
    <Dialog wide title={t.upload} onClose={close}>
      {!fromFeed && (
        <Field label={t.file} hint={pending && request ? pending.name : t.fileHint} error={tooLarge && t.tooLarge}>
          <input
            type="file"
            accept=".csv,.tsv,.txt,.xml,.xlsx,.xls,.ods,.gz"
            onChange={({ target }) => choosing.run(target.files?.[0])}
          />
        </Field>
      )}
      {!fromFeed && !unconfirmed && <ShopAddress onStart={forget} onFile={choosing.run} />}
      {request && stale && !error && !unconfirmed && <Loading />}
      {unconfirmed && (
        <div className="stack" data-part="mapping" aria-busy={stale}>
          <Notice>{words.intro}</Notice>
          <SampleProducts {...unconfirmed} />
          <MappingForm table={unconfirmed} mapping={pending?.mapping ?? unconfirmed.mapping} onChange={setMapping} />
          <CatalogueFindings findings={view?.findings.filter(({ code }) => code !== "schema/unknown-export") ?? []} />
        </div>
      )}
      {changes && (
        <Notice role="status" className="stack tight" data-part="changes" data-added={changes.added.length}>
          <strong>
            {t.counts({ added: changes.added.length, changed: changes.changed, removed: changes.removed.length })}
          </strong>
          {(["added", "removed"] as const).map(
            (key) =>
              changes[key].length > 0 && (
                <p key={key} className="small">{`${t[key]}: ${firstIds(changes[key], nameOf)}`}</p>
              ),
          )}
        </Notice>
      )}
      {changes && (
        <form id={form} hidden={asked.length === 0} onSubmit={withFormData(applying.run)}>
          <FormName value="shop-details">
            <ShopDetailBoxes unset={asked} />
          </FormName>
          <ErrorNotice error={applying.error} />
        </form>
      )}
      {ready && !unconfirmed && <Unclassified {...ready} />}
      {ready && !unconfirmed && <CatalogueFindings findings={ready.findings} />}
      {changes && <ChangedCells cells={changes.cells} heading={heading} nameOf={nameOf} />}
      <ErrorNotice error={error ?? choosing.error} />
      <div className="row end">
        {error ? (
          <Button data-action="retry" onClick={retry}>
            {editor.tryAgain}
          </Button>
        ) : null}
        <Button onClick={close}>{editor.cancel}</Button>
        {table && !unconfirmed && (
          <Button data-action="correct-columns" onClick={() => setMapping(table.mapping)}>
            {words.correct}
          </Button>
        )}
        {unconfirmed && (
          <Button
            variant="primary"
            data-action="confirm-columns"
            disabled={stale || unconfirmed.count === 0}
            onClick={() => setMapping(unconfirmed.mapping, true)}
          >
            {words.confirm}
          </Button>
        )}
        <Button
          variant={unconfirmed ? undefined : "primary"}
          data-action="apply"
          disabled={!changes}
          type="submit"
          form={form}
          busy={applying.busy}
        >
          {editor.addToDraft}
        </Button>
      </div>
    </Dialog>
  );
}
