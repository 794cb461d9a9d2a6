import "./golden.css";
import { Download } from "lucide-react";
import { useRef, useState } from "react";
import type { ProposedTest } from "#protocol";
import {
  Button,
  Dialog,
  Field,
  FormDialog,
  Notice,
  StoredInput,
  saveFile,
  useKitStrings,
  useStoredState,
} from "../../kit/index.ts";
import { useSession } from "../open-session.ts";
import { useGoldenStrings } from "./strings.ts";
import { type Correction, readingOf, TurnCorrection } from "./turn-correction.tsx";

export function GoldenDialog({ onClose }: { onClose(): void }) {
  const t = useGoldenStrings();
  const { session, post } = useSession();
  const [corrections, setCorrections] = useStoredState<Record<number, Correction>>("golden/corrections", {});
  const [test, setTest] = useState<ProposedTest>();
  const proposed = useRef(false);
  // What a customer writes to a person is not read by the assistant, and words that were refused answered nothing.
  const typed = session.turns.filter(
    ({ input, state }) => input.text !== undefined && !input.refused && state.status !== "with_staff",
  );

  async function propose(form: FormData) {
    const name = String(form.get("name")).trim() || undefined;
    setTest(await post<ProposedTest>("golden", { name, corrections: Object.values(corrections) }));
    proposed.current = true;
  }

  if (test) return <Proposed test={test} onClose={onClose} />;
  return (
    <FormDialog
      wide
      storeAs="golden"
      title={t.title}
      submit={t.propose}
      onSubmit={propose}
      onClose={() => proposed.current || onClose()}
    >
      <p className="muted">{typed.length > 0 ? t.hint : t.onlyButtons}</p>
      <Field label={t.name}>
        <StoredInput name="name" maxLength={200} placeholder={t.nameHint} autoComplete="off" />
      </Field>
      {typed.map((turn) => (
        <TurnCorrection
          key={turn.turn}
          text={turn.input.text ?? ""}
          value={corrections[turn.turn] ?? readingOf(turn)}
          onChange={(correction) => setCorrections({ ...corrections, [turn.turn]: correction })}
        />
      ))}
    </FormDialog>
  );
}

function Proposed({ test, onClose }: { test: ProposedTest; onClose(): void }) {
  const t = useGoldenStrings();
  return (
    <Dialog wide title={t.proposed} onClose={onClose}>
      <Notice tone="good">{t.proposedHint}</Notice>
      {test.notes.length > 0 && <Notice tone="warn">{t.leftOut(test.notes)}</Notice>}
      <pre data-golden={test.file}>{test.yaml}</pre>
      <div className="row end dialog-foot">
        <Button icon={Download} onClick={() => saveFile(test.file, new Blob([test.yaml]))}>
          {t.download}
        </Button>
        <Button variant="primary" onClick={onClose}>
          {useKitStrings().close}
        </Button>
      </div>
    </Dialog>
  );
}
