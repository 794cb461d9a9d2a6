import { Download, Plus, Search, Table2, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import type { DraftFinding } from "#protocol";
import {
  Button,
  Empty,
  Failure,
  Field,
  FormDialog,
  Loading,
  Notice,
  StoredInput,
  saveFile,
  useAction,
  useErrorText,
  useLanguage,
  useListSearch,
  useTenant,
} from "../../kit/index.ts";
import { FileFindings } from "../code/file-findings.tsx";
import { OffSaleNotice } from "../release/off-sale-notice.tsx";
import { useEditorStrings } from "../strings.ts";
import { Grid } from "./grid.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { useTableStrings } from "./strings.ts";
import { useCellEdits } from "./use-cell-edits.ts";
import { useHeading } from "./use-heading.ts";
import { type TableKind, useTable } from "./use-table.ts";

interface Props {
  kind: TableKind;
  findings: readonly DraftFinding[];
  onOpen(finding: DraftFinding): void;
}

export function TableView({ kind, findings, onOpen }: Props) {
  const t = useTableStrings();
  const editor = useEditorStrings();
  const heading = useHeading();
  const { tenant } = useTenant();
  const sheet = useTable(kind);
  const { table } = sheet;
  const unsaved = useCellEdits(sheet);
  const errorText = useErrorText();
  const [dialog, setDialog] = useState<"add" | "import">();
  const { shown, searching, toEnd, box, pager } = useListSearch(
    table?.order ?? [],
    useMemo(() => table?.order.map((row) => table.rows[row]?.join("\n") ?? "") ?? [], [table]),
  );
  const own = findings.filter(({ file }) => file === sheet.file);
  // Where the decimal mark is a comma, Excel splits at semicolons.
  const delimiter = useLanguage() === "es" ? ";" : ",";
  const exporting = useAction(async () => {
    const { csv } = await sheet.ask<{ csv: string }>("export", { delimiter });
    saveFile(`${tenant}-${kind}.csv`, new Blob([csv], { type: "text/csv" }));
  });

  async function add(form: FormData) {
    await sheet.edit(undefined, Object.fromEntries([...form].map(([column, text]) => [column, String(text)])));
    toEnd();
  }

  return (
    <section className="panel editor-pane" aria-label={editor[kind]}>
      <div className="row spread editor-bar">
        {box}
        <div className="row">
          <Button icon={Upload} data-action="import" disabled={!table} onClick={() => setDialog("import")}>
            {t.import}
          </Button>
          <Button icon={Download} data-action="export" disabled={!table} busy={exporting.busy} onClick={exporting.run}>
            {t.export}
          </Button>
          <Button icon={Plus} data-action="add-row" disabled={!table} onClick={() => setDialog("add")}>
            {t.addRow}
          </Button>
        </div>
      </div>
      {unsaved.failed.length > 0 && (
        <Notice tone="danger" role="alert" className="row spread" data-part="cells">
          {t.cellsUnsaved(unsaved.failed.length)} {unsaved.error ? errorText(unsaved.error) : ""}
          {unsaved.failed.map((cell) => {
            const now = unsaved.changedTo(cell);
            return (
              now !== undefined && (
                <span key={cell.edit} data-changed={cell.id}>
                  {t.cellChanged(`${cell.id}: ${heading(cell.column)}`, now)}
                </span>
              )
            );
          })}
          <span className="row">
            <Button data-action="drop-cells" onClick={unsaved.drop}>
              {editor.discard}
            </Button>
            <Button data-action="retry" disabled={!table} onClick={unsaved.retry}>
              {t.saveCells}
            </Button>
          </span>
        </Notice>
      )}
      {!table && (sheet.error ? <Failure error={sheet.error} onRetry={sheet.retry} /> : <Loading />)}
      {table && shown.length > 0 && <Grid sheet={sheet} unsaved={unsaved} table={table} shown={shown} findings={own} />}
      {table && shown.length === 0 && (
        <Empty icon={searching ? Search : Table2} title={searching ? t.noMatch : editor.noRows}>
          {searching ? undefined : t.noRowsHint}
        </Empty>
      )}
      {kind === "products" && <OffSaleNotice />}
      {own.length > 0 && <FileFindings findings={own} onOpen={onOpen} />}
      {shown.length > 0 && (
        <div className="row spread editor-foot">
          <span className="muted small">
            {sheet.isOverExport && t.exportHint} {t.cellHint}
          </span>
          {pager}
        </div>
      )}
      {dialog === "import" && <ImportDialog sheet={sheet} onClose={() => setDialog(undefined)} />}
      {dialog === "add" && (
        <FormDialog
          storeAs={`row/${kind}`}
          title={t.addRow}
          submit={editor.add}
          onSubmit={add}
          onClose={() => setDialog(undefined)}
        >
          {table?.columns
            .filter((column) => /^(id|name|question|answer)(\.|$)/.test(column))
            .map((column) => (
              <Field key={column} label={heading(column)} hint={column === "id" && t.idHint}>
                <StoredInput name={column} required={column === "id"} autoComplete="off" />
              </Field>
            ))}
        </FormDialog>
      )}
    </section>
  );
}
