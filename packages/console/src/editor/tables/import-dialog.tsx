import { useState } from "react";
import type { Imported } from "#protocol";
import {
  Button,
  Checkbox,
  Dialog,
  ErrorNotice,
  Field,
  importBase64Of,
  Loading,
  Notice,
  useFormAction,
  useRequest,
} from "../../kit/index.ts";
import { ChangedCells, Consent } from "../../stock/cautions.tsx";
import { CatalogueFindings } from "../catalogue/notices.tsx";
import { useDraft } from "../draft/use-draft.ts";
import { AlsoDropped } from "../editing/dropped-list.tsx";
import { useEditorStrings } from "../strings.ts";
import { useTableStrings } from "./strings.ts";
import { useHeading } from "./use-heading.ts";
import { idsGone, type Sheet } from "./use-table.ts";

export const SPREADSHEETS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.gz,text/csv";

const LEAVE_OUT = "-";

export function ImportDialog({ sheet, onClose }: { sheet: Sheet; onClose(): void }) {
  const t = useTableStrings();
  const editor = useEditorStrings();
  const from = useDraft().sources[sheet.file];
  const [file, setFile] = useState<File>();
  const heading = useHeading();
  /** By unknown heading, the column that the person has chosen for it. */
  const [chosen, setChosen] = useState<Readonly<Record<string, string>>>({});
  const [accepted, setAccepted] = useState(false);
  const [replace, setReplace] = useState(false);
  async function dryRun(picked: File, signal: AbortSignal) {
    setAccepted(false);
    const mapping = Object.fromEntries(
      Object.entries(chosen).map(([name, column]) => [name, column === LEAVE_OUT ? "" : column]),
    );
    const csv = await importBase64Of(picked);
    return sheet.ask<Imported>("import", { csv, replace, mapping }, signal);
  }
  const { data: result, error } = useRequest((signal) => file && dryRun(file, signal), [file, replace, chosen, from]);
  const unknown = [...new Set([...Object.keys(chosen), ...(result?.unknown_headings ?? [])])].sort();
  const ready = result && unknown.every((name) => chosen[name]) && (accepted || result.risky_cells.length === 0);
  const apply = useFormAction(async () => {
    if (result) sheet.accept(result, from);
    onClose();
  });

  return (
    <Dialog wide title={t.import} onClose={onClose}>
      <Field label={t.csvFile} hint={t.importHint}>
        <input
          type="file"
          accept={SPREADSHEETS}
          onChange={({ target }) => {
            setChosen({});
            setFile(target.files?.[0]);
          }}
        />
      </Field>
      <Checkbox checked={replace} onCheck={setReplace}>
        {t.replaceRows}
      </Checkbox>
      {file && !result && !error && <Loading />}
      {result && <Notice role="status">{t.importCounts(result)}</Notice>}
      {result && <CatalogueFindings findings={result.findings} namesFiles={false} />}
      {result && sheet.table && <AlsoDropped content={sheet.examplesOf(idsGone(sheet.table, result))} />}
      {unknown.map((name) => (
        <Field key={name} label={t.whichColumn(name)}>
          <select
            name={`column-${name}`}
            value={chosen[name] ?? ""}
            onChange={({ target }) => setChosen({ ...chosen, [name]: target.value })}
          >
            <option value="" disabled>
              {t.chooseColumn}
            </option>
            {sheet.table?.columns
              .filter((column) => column !== "id")
              .map((column) => (
                <option key={column} value={column}>
                  {heading(column)}
                </option>
              ))}
            <option value={name}>{t.ownColumn}</option>
            <option value={LEAVE_OUT}>{t.leaveOut}</option>
          </select>
        </Field>
      ))}
      {result?.risky_cells.length ? (
        <Consent accepted={accepted} onAccept={setAccepted}>
          <ChangedCells cells={result.risky_cells} heading={heading} />
        </Consent>
      ) : null}
      {result && <ChangedCells cells={result.cells} heading={heading} />}
      {result?.ignored_columns.length ? (
        <Notice tone="warn">{t.ignoredColumns(result.ignored_columns.join(", "))}</Notice>
      ) : null}
      <ErrorNotice error={error ?? apply.error} />
      <div className="row end">
        <Button onClick={onClose}>{editor.cancel}</Button>
        <Button variant="primary" data-action="apply" disabled={!ready} onClick={apply.run}>
          {editor.addToDraft}
        </Button>
      </div>
    </Dialog>
  );
}
