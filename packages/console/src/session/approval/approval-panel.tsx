import "./approval.css";
import { Check, X } from "lucide-react";
import { type FormEvent, useState } from "react";
import type { Approval, Value } from "#protocol";
import { Badge, Button, Field, Notice, Panel, toast, useAction } from "../../kit/index.ts";
import { ValueInput } from "../golden/value-input.tsx";
import { useSession } from "../open-session.ts";
import { useStrings } from "./strings.ts";

export function ApprovalPanel() {
  const t = useStrings();
  const { approval, approval_basis: basis } = useSession().session;
  // The page refreshes itself, and nobody may approve what was swapped in under their eyes.
  const [first, setFirst] = useState(basis);
  if (first === null && basis !== null) setFirst(basis);
  if (!approval || basis === null) return null;
  return (
    <Panel title={t.title(approval.label)} data-panel="approval">
      {approval.failed.length > 0 && (
        <Notice tone="danger" role="alert" data-failed={approval.failed.length}>
          <strong>{t.failed(approval.failed.length)}</strong> {t.failedHint}
        </Notice>
      )}
      {basis === first ? <p className="muted">{t.lead}</p> : <Notice tone="warn">{t.changed}</Notice>}
      <Decision key={basis} approval={approval} basis={basis} onDecided={() => setFirst(null)} />
    </Panel>
  );
}

function Decision({ approval, basis, onDecided }: { approval: Approval; basis: string; onDecided(): void }) {
  const t = useStrings();
  const { post } = useSession();
  const [edits, setEdits] = useState<Record<string, Value | null>>({});
  const [note, setNote] = useState("");
  const decide = useAction(async (approved: boolean) => {
    await post("approval", { approved, basis, edits, note: note.trim() || undefined });
    onDecided();
    toast(t.decided);
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    const { submitter } = event.nativeEvent as SubmitEvent;
    void decide.run(submitter?.dataset.action === "approve");
  }

  return (
    <form className="stack" onSubmit={submit}>
      {/* Enter in a box presses a form's first button, and must decide nothing. */}
      <button type="submit" disabled hidden />
      <div className="approval-items">
        {approval.items.map((item) => (
          <Item
            key={item.field}
            item={item}
            failed={approval.failed.includes(item.field)}
            value={edits[item.field] ?? item.value}
            onChange={(value) => setEdits({ ...edits, [item.field]: value })}
          />
        ))}
      </div>
      <Field label={t.note} hint={t.noteHint}>
        <textarea
          name="note"
          rows={2}
          maxLength={4_000}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </Field>
      <div className="row end">
        <Button type="submit" icon={X} data-action="reject" disabled={decide.busy}>
          {t.reject}
        </Button>
        <Button type="submit" variant="primary" icon={Check} data-action="approve" busy={decide.busy}>
          {t.approve}
        </Button>
      </div>
    </form>
  );
}

const LONG = 200;

function Item({
  item,
  failed,
  value,
  onChange,
}: {
  item: Approval["items"][number];
  failed: boolean;
  value: Value;
  onChange(value: Value | null): void;
}) {
  const t = useStrings();
  const { field, label, text, editable } = item;
  // They back the model's finding, and not a corrected one.
  const { quote, reason } = JSON.stringify(value) === JSON.stringify(item.value) ? item : { quote: "", reason: "" };
  const long = text.length > LONG;
  return (
    <div className="approval-item" data-field={field} data-long={long || undefined}>
      {editable ? (
        <ValueInput required input={{ ...item, sensitive: false }} value={value} onChange={onChange} />
      ) : (
        <>
          <p className="muted small">{label}</p>
          <section
            className="approval-text"
            dir="auto"
            aria-label={long ? label : undefined}
            tabIndex={long ? 0 : undefined}
          >
            {text}
          </section>
        </>
      )}
      {failed && <Badge tone="danger">{t.notAssessed}</Badge>}
      {quote && <blockquote dir="auto">{quote}</blockquote>}
      {reason && (
        <p className="muted small" dir="auto">
          {t.reason}: {reason}
        </p>
      )}
    </div>
  );
}
