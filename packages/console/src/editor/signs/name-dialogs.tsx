import { type ReactNode, useState } from "react";
import { addOption, fieldsOf, removeRow, removeSign } from "#edit";
import { Button, Dialog } from "../../kit/index.ts";
import { type Operation, useEditing } from "../editing/editing.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { LockableForm } from "../editing/locked.tsx";
import { RemoveDialog } from "../editing/remove-dialog.tsx";
import { useOptionBinding } from "../fields/options.tsx";
import { useFieldStrings } from "../fields/strings.ts";
import { child } from "../forms/binding.ts";
import { TextBox } from "../forms/text-box.tsx";
import { useStepStrings } from "../steps/strings.ts";
import { useEditorRoute } from "../use-route.ts";
import type { SignSheet, Spot } from "./sheet.ts";
import { useSignStrings } from "./strings.ts";

interface Props {
  sheet: SignSheet;
  onClose(): void;
}

export function RowDialog({ sheet, row, onClose }: Props & { row: string }) {
  const t = useSignStrings();
  const { write } = useEditing();
  const { identifies } = sheet.table;
  const option = useOptionBinding(identifies)(row);
  function addToFlow() {
    write((now) => addOption(now, identifies, row).project);
    onClose();
  }
  return (
    <NameDialog
      sheet={sheet}
      spot={{ row }}
      title={sheet.nameOf(row)}
      removal={[t.removeRow, (now) => removeRow(now, sheet.file, row), `${identifies}\n${row}`]}
      onClose={onClose}
    >
      {sheet.isValue(row) && <TextBox required binding={child(option, "label")} name="label" label={t.rowName} />}
      {!sheet.isValue(row) && row !== "" && row === row.trim() && (
        <Button className="step-link" data-action="add-to-flow" onClick={addToFlow}>
          {t.addToFlow}
        </Button>
      )}
    </NameDialog>
  );
}

export function SignDialog({ sheet, sign, onClose }: Props & { sign: string }) {
  const t = useSignStrings();
  const fields = useFieldStrings();
  const steps = useStepStrings();
  const { project, words, at } = useEditing();
  const [, go] = useEditorRoute();
  const field = fieldsOf(project).get(sign);
  return (
    <NameDialog
      sheet={sheet}
      spot={{ sign }}
      title={words.field(sign)}
      removal={[t.removeSign, (now) => removeSign(now, sheet.file, sign), sign]}
      onClose={onClose}
    >
      {field && (
        <>
          <TextBox binding={at(...field.path, "label")} name="label" label={fields.label} />
          <TextBox binding={at(...field.path, "question")} name="question" label={t.question} />
          <Button className="step-link" variant="quiet" onClick={() => go({ view: "fields", field: sign })}>
            {steps.openField(words.field(sign))}
          </Button>
        </>
      )}
    </NameDialog>
  );
}

interface NameProps extends Props {
  spot: Spot;
  title: string;
  /** `name` is that of the consequence which goes without saying. */
  removal: readonly [label: string, remove: Operation, name: string];
  children: ReactNode;
}

function NameDialog({ sheet, spot, title, removal: [label, remove, name], onClose, children }: NameProps) {
  const t = useSignStrings();
  const [removing, setRemoving] = useState(false);
  if (removing) return <RemoveDialog title={title || t.unnamed} name={name} remove={remove} onClose={onClose} />;
  return (
    <Dialog title={title || t.unnamed} onClose={onClose}>
      <FindingList here findings={sheet.findingsAt(spot)} />
      <LockableForm>
        {children}
        <div className="row spread">
          <Button data-action="remove" onClick={() => setRemoving(true)}>
            {label}
          </Button>
          <Button variant="primary" data-action="done" onClick={onClose}>
            {t.done}
          </Button>
        </div>
      </LockableForm>
    </Dialog>
  );
}
