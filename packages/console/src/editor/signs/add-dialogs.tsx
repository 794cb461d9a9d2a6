import { addField, addOption, addSign, fieldsOf, possibleSigns, SIGN_TYPES, textOf } from "#edit";
import { FormDialog, type Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { A_CHOICE, NewFieldBoxes, newFieldOf } from "../fields/new-field.tsx";
import { useStoredBinding } from "../forms/binding.ts";
import { ChoiceBox } from "../forms/boxes.tsx";
import { TextBox } from "../forms/text-box.tsx";
import { useEditorStrings } from "../strings.ts";
import type { SignSheet } from "./sheet.ts";
import { useSignStrings } from "./strings.ts";

interface Props {
  sheet: SignSheet;
  onClose(): void;
}

export function AddRowDialog({ sheet, onAdded, onClose }: Props & { onAdded(): void }) {
  const t = useSignStrings();
  const editor = useEditorStrings();
  const { apply } = useEditing();
  const form = `row/${sheet.file}`;
  const label = useStoredBinding(`${form}/label`);
  async function submit() {
    apply((now) => addOption(now, sheet.table.identifies, label.data ?? "").project);
    onAdded();
  }
  return (
    <FormDialog storeAs={form} title={t.addRow} submit={editor.add} onSubmit={submit} onClose={onClose}>
      <TextBox required binding={label} name="label" label={t.rowName} />
    </FormDialog>
  );
}

export function AddSignDialog({ sheet: { file, table }, onAdded, onClose }: Props & { onAdded(sign: string): void }) {
  const t = useSignStrings();
  const editor = useEditorStrings();
  const { project, words, apply, create } = useEditing();
  const form = `sign/${file}`;
  const known = useStoredBinding(`${form}/known`);
  const field = useStoredBinding(`${form}/field`, A_CHOICE);
  const question = useStoredBinding(`${form}/question`);
  const options = possibleSigns(project, table).map((name): Option => [name, words.field(name)]);

  function addNew(): string {
    return create((now) => {
      const [home] = fieldsOf(now).get(table.identifies)?.path ?? [];
      const { project: added, id } = addField(
        now,
        { ...newFieldOf(field.data), more: { question: question.data } },
        home,
      );
      return { id, project: addSign(added, file, id) };
    });
  }
  async function submit() {
    const sign = textOf(known.data);
    if (sign) apply((now) => addSign(now, file, sign));
    onAdded(sign ?? addNew());
  }
  return (
    <FormDialog storeAs={form} title={t.addSign} submit={editor.add} onSubmit={submit} onClose={onClose}>
      <ChoiceBox binding={known} name="field" label={t.whichSign} options={[["", t.aNewSign], ...options]} />
      {!known.data && (
        <>
          <TextBox required binding={question} name="question" label={t.question} />
          <NewFieldBoxes needsLabel binding={field} types={SIGN_TYPES} />
        </>
      )}
    </FormDialog>
  );
}
