import { useEffect, useEffectEvent, useState } from "react";
import type { Imported } from "#protocol";
import { Button, Dialog, Field, Loading, Notice, ProblemNotice, useAction } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useStrings } from "../strings.ts";
import type { Sheet } from "./use-table.ts";

/** The bytes go as they are, since the server knows how spreadsheets encode them. */
const base64Of = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?base64,|^data:$/, ""));
    reader.onerror = () => reject(reader.error);
    // One byte past the limit is enough to be refused by name.
    reader.readAsDataURL(file.slice(0, 5 * 2 ** 20 + 1));
  });

/** Says what a file would change before it changes the draft. */
export function ImportDialog({ sheet, onClose }: { sheet: Sheet; onClose(): void }) {
  const t = useStrings();
  const from = useDraft().sources[sheet.file];
  const [file, setFile] = useState<File>();
  const [replace, setReplace] = useState(false);
  const [{ result, error }, setTrial] = useState<{ result?: Imported & { from: typeof from }; error?: unknown }>({});
  const attempt = useEffectEvent(async (chosen: File, body: object, signal: AbortSignal) => ({
    ...(await sheet.post<Imported>("import", { csv: await base64Of(chosen), ...body }, signal)),
    from,
  }));
  useEffect(() => {
    const life = new AbortController();
    setTrial({});
    if (file) {
      attempt(file, { replace }, life.signal).then(
        (next) => setTrial({ result: next }),
        (failure) => life.signal.aborted || setTrial({ error: failure }),
      );
    }
    return () => life.abort();
  }, [file, replace]);
  const apply = useAction(
    async () => {
      if (result) sheet.accept(result, result.from);
      onClose();
    },
    { inline: true },
  );

  return (
    <Dialog title={t.import} onClose={onClose}>
      <Field label={t.csvFile} hint={t.importHint}>
        <input
          className="editor-file"
          type="file"
          accept=".csv,.tsv,.txt,text/csv"
          onChange={({ target }) => setFile(target.files?.[0])}
        />
      </Field>
      <label className="check">
        <input type="checkbox" checked={replace} onChange={({ target }) => setReplace(target.checked)} />{" "}
        {t.replaceRows}
      </label>
      {file && !result && !error && <Loading />}
      {result && <Notice role="status">{t.importCounts(result)}</Notice>}
      {result?.new_columns.length ? <Notice tone="warn">{t.newColumns(result.new_columns.join(", "))}</Notice> : null}
      {result?.ignored_columns.length ? (
        <Notice tone="warn">{t.ignoredColumns(result.ignored_columns.join(", "))}</Notice>
      ) : null}
      <ProblemNotice error={error ?? apply.error} />
      <div className="row end">
        <Button onClick={onClose}>{t.cancel}</Button>
        <Button variant="primary" data-action="apply" disabled={!result} onClick={apply.run}>
          {t.addToDraft}
        </Button>
      </div>
    </Dialog>
  );
}
