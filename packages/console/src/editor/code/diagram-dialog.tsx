import { useState } from "react";
import type { ImportedDiagram } from "#protocol";
import {
  api,
  Button,
  Dialog,
  ErrorNotice,
  Field,
  importBase64Of,
  Loading,
  Notice,
  useFormAction,
  useTenant,
} from "../../kit/index.ts";
import { FLOW } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useReplaceFlow } from "../draft/use-replace-flow.ts";
import { Diff } from "../release/diff.tsx";
import { useEditorStrings } from "../strings.ts";
import { FileFindings } from "./file-findings.tsx";
import { useCodeStrings } from "./strings.ts";

export function DiagramDialog({ onDone, onClose }: { onDone(): void; onClose(): void }) {
  const t = useCodeStrings();
  const editor = useEditorStrings();
  const { base } = useTenant();
  const { sources } = useDraft();
  const replaceFlow = useReplaceFlow();
  const [imported, setImported] = useState<ImportedDiagram>();
  const reading = useFormAction(async (picked: File) => {
    setImported(undefined);
    const file = await importBase64Of(picked);
    setImported(await api("POST", `${base}/draft/diagram`, { name: picked.name, file }));
  });
  const flow = imported?.flow;
  const replacing = useFormAction(async () => {
    await replaceFlow({ [FLOW]: flow ?? "" });
    onDone();
    onClose();
  });

  return (
    <Dialog wide title={t.importDiagram} onClose={onClose}>
      <Field label={t.diagramFile} hint={t.diagramHint}>
        <input
          type="file"
          accept=".mmd,.mermaid,.md,.txt,.drawio,.xml"
          onChange={({ target }) => {
            if (target.files?.[0]) reading.run(target.files[0]);
          }}
        />
      </Field>
      {reading.busy && <Loading />}
      <ErrorNotice error={reading.error ?? replacing.error} />
      {flow && sources[FLOW] && <Notice tone="warn">{t.replacesFlow}</Notice>}
      {imported?.findings.length ? <FileFindings findings={imported.findings} /> : null}
      {flow && <Diff before={{}} after={{ [FLOW]: flow }} />}
      <div className="row end editor-decision">
        <Button onClick={onClose}>{editor.cancel}</Button>
        <Button variant="primary" data-action="apply" disabled={!flow} busy={replacing.busy} onClick={replacing.run}>
          {t.replaceFlow}
        </Button>
      </div>
    </Dialog>
  );
}
