import type { ProposedTest } from "#protocol";
import { useGoldenStrings } from "../../conversation/golden/strings.ts";
import { api, Button, Dialog, ErrorNotice, Notice, Time, useFormAction, useTenant } from "../../kit/index.ts";
import { useEditorStrings } from "../strings.ts";
import { useCodeStrings } from "./strings.ts";

interface Props {
  tests: readonly ProposedTest[];
  onAdd(test: ProposedTest): void;
  onDropped(): unknown;
  onClose(): void;
}

/** A proposal stays on the server until it is published or declined, so discarding a draft does not lose it. */
export function ProposedDialog({ tests, onAdd, onDropped, onClose }: Props) {
  const t = useCodeStrings();
  const golden = useGoldenStrings();
  const editor = useEditorStrings();
  const { base } = useTenant();
  const decline = useFormAction((id: string) =>
    api("DELETE", `${base}/proposed-tests/${id}`, {}).then(() => onDropped()),
  );
  return (
    <Dialog wide title={t.proposed(tests.length)} onClose={onClose}>
      <ErrorNotice error={decline.error} />
      {tests.map((test) => (
        <section key={test.session_id} className="stack tight">
          <div className="row spread">
            <div>
              <h3>{test.name}</h3>
              <span className="muted small">
                {test.by} · <Time at={test.at} />
              </span>
            </div>
            <div className="row">
              <Button onClick={() => decline.run(test.session_id)}>{t.decline}</Button>
              <Button variant="primary" data-action="add-proposed" onClick={() => onAdd(test)}>
                {editor.addToDraft}
              </Button>
            </div>
          </div>
          {test.notes.length > 0 && <Notice>{golden.leftOut(test.notes)}</Notice>}
          <pre className="editor-excerpt">{test.yaml}</pre>
        </section>
      ))}
    </Dialog>
  );
}
