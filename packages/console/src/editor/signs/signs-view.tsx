import { Download, Plus, Search, TableProperties, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { exportSigns, namedTablesOf, nodesOf, tableFileOf } from "#edit";
import { Button, Empty, Notice, Select, saveFile, useLanguage, useListSearch } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { useEditingStrings } from "../editing/strings.ts";
import { useEditorStrings } from "../strings.ts";
import { useTableStrings } from "../tables/strings.ts";
import { useEditorRoute } from "../use-route.ts";
import { AddRowDialog, AddSignDialog } from "./add-dialogs.tsx";
import { CellDialog } from "./cell-dialog.tsx";
import { RowDialog, SignDialog } from "./name-dialogs.tsx";
import { isAlike, type SignSheet, type Spot, useSignSheet } from "./sheet.ts";
import { SignGrid } from "./sign-grid.tsx";
import { useSignStrings } from "./strings.ts";
import { UploadDialog } from "./upload-dialog.tsx";

const MOST_PAIRS = 6;

/** The tables of the `identify` steps, one at a time. */
export function SignsView() {
  const t = useSignStrings();
  const tables = [...namedTablesOf(useEditing().project)];
  const [{ table }] = useEditorRoute();
  const [file, identifies = ""] = tables.find(([each]) => each === table) ?? tables[0] ?? [];
  if (file !== undefined) return <SignsPane key={file} file={file} identifies={identifies} />;
  return (
    <Empty icon={TableProperties} title={t.noTable}>
      {t.noTableHint}
    </Empty>
  );
}

function SignsPane({ file, identifies }: { file: string; identifies: string }) {
  const t = useSignStrings();
  const grids = useTableStrings();
  const editor = useEditorStrings();
  const language = useLanguage();
  const { project, words, locked } = useEditing();
  const sheet = useSignSheet(file, identifies);
  const [{ row, other, sign }, go] = useEditorRoute();
  const [dialog, setDialog] = useState<"upload" | "row" | "sign" | Spot>();
  const picked = sheet.rows.filter((each) => each === row || each === other);
  const names = useMemo(() => sheet.rows.map(sheet.nameOf), [sheet]);
  const { shown, searching, toEnd, box, pager } = useListSearch(sheet.rows, names);
  const isNarrowed = picked.length > 0 && !searching;
  const tables = [...namedTablesOf(project)];
  const [step] = [...nodesOf(project)].find(([, { data }]) => tableFileOf(data) === file) ?? [];
  const isReadable = project.has(file);
  const show = (place: Spot & { other?: string } = {}) => go({ view: "signs", table: file, ...place });
  const close = () => setDialog(undefined);

  function download() {
    // Where the decimal mark is a comma, Excel splits at semicolons.
    const text = exportSigns(project, sheet.table, language, language === "es" ? ";" : ",");
    saveFile(file, new Blob([text], { type: "text/csv" }));
  }
  function showNewSign(added: string) {
    // Close first, since a dialog that closes takes the focus back.
    flushSync(close);
    show({ sign: added });
  }
  function showNewRow() {
    show();
    toEnd();
  }

  return (
    <section className="panel editor-pane sign-pane" aria-label={editor.signs}>
      <div className="row spread editor-bar">
        <div className="row">
          {tables.length > 1 && (
            <Select
              name="table"
              aria-label={t.table}
              value={file}
              options={tables.map(([each, field]) => [each, words.field(field)])}
              onPick={(table) => go({ view: "signs", table })}
            />
          )}
          {box}
          <Button variant="quiet" data-action="to-step" onClick={() => go({ view: "flow", step })}>
            {t.toStep}
          </Button>
        </div>
        <div className="row">
          <Button icon={Upload} data-action="upload" disabled={locked} onClick={() => setDialog("upload")}>
            {t.upload}
          </Button>
          <Button icon={Download} data-action="download" disabled={!isReadable} onClick={download}>
            {t.download}
          </Button>
          <Button
            icon={Plus}
            aria-label={t.addRow}
            data-action="add-row"
            disabled={locked || !isReadable}
            onClick={() => setDialog("row")}
          >
            {t.row}
          </Button>
          <Button
            icon={Plus}
            aria-label={t.addSign}
            data-action="add-sign"
            disabled={locked || !isReadable}
            onClick={() => setDialog("sign")}
          >
            {t.sign}
          </Button>
        </div>
      </div>
      {!isReadable && (
        <Notice tone="danger" role="alert">
          {t.unreadable}
        </Notice>
      )}
      <AlikeRows sheet={sheet} onPair={(name, like) => show({ row: name, other: like })} />
      {isReadable && shown.length > 0 ? (
        <SignGrid sheet={sheet} rows={isNarrowed ? picked : shown} wanted={{ row, sign }} onOpen={setDialog} />
      ) : (
        <Empty icon={searching ? Search : TableProperties} title={searching ? grids.noMatch : editor.noRows}>
          {searching ? undefined : t.noRowsHint}
        </Empty>
      )}
      <FindingList findings={sheet.findings.filter((finding) => !isAlike(finding))} />
      {shown.length > 0 && (
        <div className="row spread editor-foot">
          <span className="muted small">{isNarrowed ? t.someRows : t.hint}</span>
          {isNarrowed ? (
            <Button data-action="all-rows" onClick={() => show()}>
              {t.allRows}
            </Button>
          ) : (
            pager
          )}
        </div>
      )}
      {dialog === "upload" && <UploadDialog sheet={sheet} onClose={close} />}
      {dialog === "row" && <AddRowDialog sheet={sheet} onAdded={showNewRow} onClose={close} />}
      {dialog === "sign" && <AddSignDialog sheet={sheet} onAdded={showNewSign} onClose={close} />}
      {typeof dialog === "object" && <SpotDialog sheet={sheet} {...dialog} onClose={close} />}
    </section>
  );
}

function SpotDialog({ row, sign, ...rest }: Spot & { sheet: SignSheet; onClose(): void }) {
  if (row === undefined) return <SignDialog sign={sign ?? ""} {...rest} />;
  return sign === undefined ? <RowDialog row={row} {...rest} /> : <CellDialog row={row} sign={sign} {...rest} />;
}

function AlikeRows({
  sheet: { pairs, nameOf },
  onPair,
}: {
  sheet: SignSheet;
  onPair(...rows: [string, string]): void;
}) {
  const t = useSignStrings();
  const { more } = useEditingStrings();
  return (
    <div role="status">
      {pairs.length > 0 && (
        <Notice tone="warn" className="stack tight" data-part="alike">
          <p>
            <strong>{t.alike(pairs.length)}</strong> {t.alikeHint}
          </p>
          <div className="row">
            {pairs.slice(0, MOST_PAIRS).map(([name, other]) => (
              <Button key={`${name}\n${other}`} data-action="show-pair" onClick={() => onPair(name, other)}>
                {t.pair(nameOf(name), nameOf(other))}
              </Button>
            ))}
            {pairs.length > MOST_PAIRS && more(pairs.length - MOST_PAIRS)}
          </div>
        </Notice>
      )}
    </div>
  );
}
