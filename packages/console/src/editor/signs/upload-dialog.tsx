import { useMemo, useState } from "react";
import {
  CannotEdit,
  consequencesOf,
  type Lacking,
  lackingFor,
  readSigns,
  signsOf,
  TABLE_LIMITS,
  uploadSigns,
} from "#edit";
import type { DecodedTable } from "#protocol";
import {
  api,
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
  useTenant,
} from "../../kit/index.ts";
import { CatalogueFindings } from "../catalogue/notices.tsx";
import { type Operation, useEditing } from "../editing/editing.ts";
import { Consequences } from "../editing/remove-dialog.tsx";
import { useEditingStrings } from "../editing/strings.ts";
import { useEditorStrings } from "../strings.ts";
import { SPREADSHEETS } from "../tables/import-dialog.tsx";
import { useTableStrings } from "../tables/strings.ts";
import type { SignSheet } from "./sheet.ts";
import { useSignStrings } from "./strings.ts";

const MOST_NAMED = 12;

export function UploadDialog({ sheet, onClose }: { sheet: SignSheet; onClose(): void }) {
  const t = useSignStrings();
  const tables = useTableStrings();
  const editor = useEditorStrings();
  const { base } = useTenant();
  const { project, words, apply, refusalText } = useEditing();
  const { identifies } = sheet.table;
  const [file, setFile] = useState<File>();
  // A sign's unknown option is most often a slip of the pen.
  const [adds, setAdds] = useState<readonly (keyof Lacking)[]>(["rows", "signs"]);
  const [replaces, setReplaces] = useState(false);
  const decode = async (picked: File, signal: AbortSignal) =>
    api<DecodedTable>("POST", `${base}/draft/decode`, { file: await importBase64Of(picked) }, signal);
  const { data: decoded, error } = useRequest((signal) => file && decode(file, signal), [file]);

  const plan = useMemo(() => {
    if (!decoded) return undefined;
    const data = readSigns(decoded.text, project, identifies);
    const given = signsOf(data);
    if (!data) return { refusal: t.notATable(words.field(identifies)) };
    if (given.rows.size === 0 || given.signs.length === 0) return { refusal: t.emptyFile };
    const { candidates, signs } = TABLE_LIMITS;
    if (given.rows.size > candidates || given.signs.length > signs)
      return { refusal: t.tooLarge(t.size(given.rows.size, given.signs.length), t.size(candidates, signs)) };
    const upload: Operation = (now) => uploadSigns(now, sheet.file, identifies, decoded.text, { adds, replaces });
    try {
      return { given, upload, lacking: lackingFor(project, given), parts: consequencesOf(project, upload(project)) };
    } catch (failure) {
      if (failure instanceof CannotEdit) return { refusal: refusalText(failure) };
      throw failure;
    }
  }, [decoded, project, sheet.file, identifies, adds, replaces, words, refusalText, t]);
  const accept = useFormAction(async () => {
    if (plan?.upload) apply(plan.upload);
    onClose();
  });

  return (
    <Dialog wide title={t.uploadTitle} onClose={onClose}>
      <Field label={tables.csvFile} hint={t.uploadHint}>
        <input type="file" accept={SPREADSHEETS} onChange={({ target }) => setFile(target.files?.[0])} />
      </Field>
      <Checkbox name="replace" checked={replaces} onCheck={setReplaces}>
        {t.replace}
      </Checkbox>
      {file && !decoded && !error && <Loading />}
      {decoded && <CatalogueFindings findings={decoded.findings} namesFiles={false} />}
      {plan?.refusal && (
        <Notice tone="danger" role="alert">
          {plan.refusal}
        </Notice>
      )}
      {plan?.given && (
        <>
          <Notice role="status">{t.size(plan.given.rows.size, plan.given.signs.length)}</Notice>
          <Additions lacking={plan.lacking} adds={adds} onChange={setAdds} />
          <Consequences
            parts={plan.parts.filter(({ kind, fate }) => fate !== "changed" || kind === "row" || kind === "node")}
          />
        </>
      )}
      <ErrorNotice error={error ?? accept.error} />
      <div className="row end">
        <Button onClick={onClose}>{editor.cancel}</Button>
        <Button variant="primary" data-action="apply" disabled={!plan?.upload} onClick={accept.run}>
          {editor.addToDraft}
        </Button>
      </div>
    </Dialog>
  );
}

interface AdditionsProps {
  lacking: Lacking;
  adds: readonly (keyof Lacking)[];
  onChange(adds: readonly (keyof Lacking)[]): void;
}

function Additions({ lacking: { rows, signs, options }, adds, onChange }: AdditionsProps) {
  const t = useSignStrings();
  const { more } = useEditingStrings();
  const { words } = useEditing();
  const listed = (names: readonly string[], between = ", ") =>
    [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? [more(names.length - MOST_NAMED)] : [])].join(
      between,
    );
  const kinds = [
    ["rows", rows],
    ["signs", [...signs.keys()]],
    ["options", [...options].map(([sign, texts]) => `${words.field(sign)}: ${listed(texts)}`)],
  ] as const;
  const needed = kinds.filter(([, names]) => names.length > 0);
  if (needed.length === 0) return null;
  return (
    <div className="stack tight">
      {needed.map(([kind, names]) => (
        <Checkbox
          key={kind}
          name={`add-${kind}`}
          checked={adds.includes(kind)}
          onCheck={(on) => onChange(on ? [...adds, kind] : adds.filter((each) => each !== kind))}
        >
          <span>
            {t.adds[kind](names.length)} <span className="muted small sign-names">{listed(names, " · ")}</span>
          </span>
        </Checkbox>
      ))}
      <p className="muted small">{t.addsHint}</p>
    </div>
  );
}
