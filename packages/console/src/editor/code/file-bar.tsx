import { FilePlus, Inbox, Trash2 } from "lucide-react";
import { useState } from "react";
import type { ProposedTests } from "#protocol";
import { Button, Field, FormDialog, useApi, useTenant } from "../../kit/index.ts";
import { FLOW, testFileName } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useStrings } from "../strings.ts";
import { ProposedDialog } from "./proposed-dialog.tsx";

const firstTest = (name: string) => `- name: ${JSON.stringify(name)}\n  turns:\n    - expect: { status: active }\n`;

export function FileBar({ file, onOpen }: { file: string; onOpen(file: string): void }) {
  const t = useStrings();
  const { sources, changed, store } = useDraft();
  const [dialog, setDialog] = useState<"new" | "remove" | "proposed">();
  const query = useApi<ProposedTests>(`${useTenant().base}/proposed-tests`);
  const proposed = query.data?.items.filter(({ yaml }) => !Object.values(sources).includes(yaml)) ?? [];
  const close = () => setDialog(undefined);

  if (dialog === "proposed" && proposed.length === 0) close();

  function add(wish: string, text: string) {
    const name = testFileName(wish, sources);
    store.change({ [name]: text });
    onOpen(name);
  }

  return (
    <div className="row editor-bar">
      <select aria-label={t.file} name="file" value={file} onChange={({ target }) => onOpen(target.value)}>
        {[...new Set([FLOW, ...Object.keys(sources).sort()])].map((name) => (
          <option key={name} value={name}>
            {changed.includes(name) ? `${name} •` : name}
          </option>
        ))}
      </select>
      <Button variant="quiet" icon={FilePlus} data-action="new-test" onClick={() => setDialog("new")}>
        {t.newTest}
      </Button>
      {file !== FLOW && (
        <Button variant="quiet" icon={Trash2} aria-label={t.removeFile} onClick={() => setDialog("remove")} />
      )}
      {proposed.length > 0 && (
        <Button icon={Inbox} data-action="proposed" onClick={() => setDialog("proposed")}>
          {t.proposed(proposed.length)}
        </Button>
      )}
      {dialog === "new" && (
        <FormDialog
          title={t.newTest}
          submit={t.add}
          onClose={close}
          onSubmit={async (form) => add(String(form.get("name")), firstTest(String(form.get("name"))))}
        >
          <Field label={t.testName} hint={t.testHint}>
            <input name="name" required maxLength={60} />
          </Field>
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          danger
          title={t.removeFile}
          submit={t.remove}
          onClose={close}
          onSubmit={async () => store.change({ [file]: null })}
        >
          <p>{t.removeFileHint(file)}</p>
        </FormDialog>
      )}
      {dialog === "proposed" && (
        <ProposedDialog
          tests={proposed}
          onAdd={({ file, yaml }) => add(file, yaml)}
          onDropped={query.mutate}
          onClose={close}
        />
      )}
    </div>
  );
}
