import { Plus } from "lucide-react";
import { useState } from "react";
import { addOption, dictOf, fieldsOf, getIn, isLongOption, type Part, removeValue, setIn, withLabels } from "#edit";
import { Button, FormDialog, RemoveButton } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { RemoveDialog } from "../editing/remove-dialog.tsx";
import { type Binding, child, useStoredBinding } from "../forms/binding.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { OrderButtons } from "../forms/order-buttons.tsx";
import { PictureBox } from "../forms/picture-box.tsx";
import { FieldGroup, TextBox } from "../forms/text-box.tsx";
import { useEditorStrings } from "../strings.ts";
import { useFieldStrings } from "./strings.ts";

/** An option is edited in its long form. One that was written as a label alone stays so while it can. */
export function useOptionBinding(field: string): (key: string) => Binding {
  const { project, write } = useEditing();
  const at = [...(fieldsOf(project).get(field)?.path ?? []), "values"];
  const values = withLabels(getIn(project, at));
  return (key) => {
    const option = values.get(key);
    return {
      data: isLongOption(option) ? option : new Map([["label", option ?? key]]),
      set(next, tag) {
        const written = !isLongOption(option) && dictOf(next).size === 1 ? getIn(next, ["label"]) : next;
        write((now) => setIn(now, at, setIn(withLabels(getIn(now, at)), [key], written ?? key)), tag);
      },
    };
  };
}

export function Options({ name, field: { path, data } }: { name: string; field: Part }) {
  const t = useFieldStrings();
  const editor = useEditorStrings();
  const { words } = useEditing();
  const bindingOf = useOptionBinding(name);
  const [dialog, setDialog] = useState<{ remove?: string }>();
  const values = [...withLabels(data.get("values"))];
  const at = [...path, "values"];
  const gone = dialog?.remove;

  return (
    <FieldGroup label={t.options} name="options">
      <div className="form-items">
        {values.map(([key], index) => {
          const binding = bindingOf(key);
          const isListed = data.get("values") !== withLabels(data.get("values"));
          return (
            <Disclosure key={key} name={key} summary={words.value(name, key)}>
              <TextBox required binding={child(binding, "label")} name="button" label={t.button} />
              <TextBox binding={child(binding, "means")} name="means" label={t.means} hint={t.forTheModel} />
              <PictureBox binding={child(binding, "image")} />
              <div className="row end">
                <OrderButtons path={[...at, isListed ? index : key]} index={index} count={values.length} />
                <RemoveButton
                  label={`${editor.remove} ${words.value(name, key)}`}
                  onRemove={() => setDialog({ remove: key })}
                />
              </div>
            </Disclosure>
          );
        })}
      </div>
      <div className="row">
        <Button variant="quiet" icon={Plus} data-action="add-option" onClick={() => setDialog({})}>
          {t.addOption}
        </Button>
      </div>
      {gone !== undefined ? (
        <RemoveDialog
          title={words.value(name, gone)}
          name=""
          remove={(now) => removeValue(now, name, gone)}
          onClose={() => setDialog(undefined)}
        />
      ) : (
        dialog && <AddOption field={name} onClose={() => setDialog(undefined)} />
      )}
    </FieldGroup>
  );
}

function AddOption({ field, onClose }: { field: string; onClose(): void }) {
  const t = useFieldStrings();
  const editor = useEditorStrings();
  const { apply } = useEditing();
  const label = useStoredBinding(`option/${field}/label`);
  const submit = async () => apply((now) => addOption(now, field, label.data ?? "").project);
  return (
    <FormDialog storeAs={`option/${field}`} title={t.addOption} submit={editor.add} onSubmit={submit} onClose={onClose}>
      <TextBox required binding={label} name="button" label={t.button} />
    </FormDialog>
  );
}
