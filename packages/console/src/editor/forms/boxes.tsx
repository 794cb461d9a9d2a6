import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cleanText, flagOf, isList, namesOf, textOf } from "#edit";
import { Checkbox, Field, type Option, RemoveButton, Select } from "../../kit/index.ts";
import { useEditorStrings } from "../strings.ts";
import { type Binding, replace } from "./binding.ts";
import { DraftInput } from "./draft-input.tsx";
import { useFormStrings } from "./strings.ts";
import { FieldGroup } from "./text-box.tsx";

interface Props {
  binding: Binding;
  label: string;
  hint?: ReactNode;
  name?: string;
  required?: boolean;
}

export const readWord = (required?: boolean) => (text: string) => cleanText(text).trim() || (required ? undefined : "");

export function readNumeral(text: string): string | undefined {
  return text !== "" && Number.isFinite(Number(text)) ? String(Number(text)) : undefined;
}

export function WordBox({ binding, label, hint, name, required }: Props) {
  return (
    <Field label={label} hint={hint}>
      <DraftInput
        name={name}
        required={required}
        value={textOf(binding.data) ?? ""}
        read={readWord(required && binding.data !== undefined)}
        onWrite={(text, tag) => binding.set(text || undefined, tag)}
      />
    </Field>
  );
}

export function NumberBox({
  binding,
  label,
  hint,
  name,
  required,
  range,
}: Props & { range?: readonly [number, number] }) {
  const [min = -Infinity, max = Infinity] = range ?? [];
  const fits = (number: number) => !range || (Number.isInteger(number) && number >= min && number <= max);
  function read(text: string) {
    if (text === "" && !required) return "";
    return fits(Number(text)) ? readNumeral(text) : undefined;
  }
  return (
    <Field label={label} hint={hint}>
      <DraftInput
        type="number"
        name={name}
        {...(range ? { min, max } : { step: "any" })}
        value={textOf(binding.data) ?? ""}
        read={read}
        onWrite={(text, tag) => binding.set(text || undefined, tag)}
      />
    </Field>
  );
}

/** The `usual` state is left out of the file. */
export function FlagBox({ binding, label, name, usual = false }: Props & { usual?: boolean }) {
  return (
    <Checkbox
      name={name}
      checked={flagOf(binding.data) ?? usual}
      onCheck={(on) => replace(binding, on === usual ? undefined : String(on))}
    >
      {label}
    </Checkbox>
  );
}

/** A value that is no option is shown as it is written, and kept. */
export function ValueSelect({ value, options, ...rest }: ComponentProps<typeof Select> & { value: string }) {
  const all: readonly Option[] = options.some(([key]) => key === value) ? options : [[value, value], ...options];
  const clip = (label: string) => (label.length > 90 ? `${label.slice(0, 90)}…` : label);
  return <Select {...rest} value={value} options={all.map(([key, label, group]) => [key, clip(label), group])} />;
}

/** Offers values to put into a text or a formula. */
export function InsertSelect({ options, onPick }: { options: readonly Option[]; onPick(name: string): void }) {
  const { insertValue } = useFormStrings();
  return (
    <ValueSelect
      name="insert"
      aria-label={insertValue}
      value=""
      options={[["", insertValue], ...options]}
      onPick={onPick}
    />
  );
}

export function ChoiceBox({ binding, label, hint, name, options }: Props & { options: readonly Option[] }) {
  return (
    <Field label={label} hint={hint}>
      <ValueSelect
        name={name}
        value={textOf(binding.data) ?? ""}
        options={options}
        onPick={(key) => binding.set(key || undefined)}
      />
    </Field>
  );
}

/** Some of the options, in the order in which they are chosen. */
export function NamesBox({ binding, label, hint, name, required, options }: Props & { options: readonly Option[] }) {
  const t = useFormStrings();
  const editor = useEditorStrings();
  const [chosen, labels] = [namesOf(binding.data), new Map(options.map(([key, label]) => [key, label]))];
  const left = options.filter(([key]) => !chosen.includes(key));
  const set = (keys: readonly string[]) => binding.set(keys.length > 0 ? keys : undefined);
  return (
    <FieldGroup label={label} hint={hint} name={name}>
      <div className="row">
        {chosen.map((key) => (
          <span key={key} className="form-chip">
            {labels.get(key) ?? key}
            <RemoveButton
              icon={X}
              label={`${editor.remove} ${labels.get(key) ?? key}`}
              disabled={required && chosen.length === 1}
              onRemove={() => set(chosen.filter((each) => each !== key))}
            />
          </span>
        ))}
        {left.length > 0 && (
          <ValueSelect
            aria-label={`${editor.add}: ${label}`}
            value=""
            options={[["", t.addOne], ...left]}
            onPick={(key) => set([...chosen, key])}
          />
        )}
      </div>
    </FieldGroup>
  );
}

const linesIn = (text: string) =>
  cleanText(text)
    .split("\n")
    .flatMap((line) => line.trim() || []);

export function LinesBox({ binding, label, hint, name, required }: Props) {
  return (
    <Field label={label} hint={hint}>
      <DraftInput
        lines
        name={name}
        required={required}
        value={namesOf(binding.data).join("\n")}
        read={(text) => linesIn(text).join("\n")}
        onWrite={(text, tag) => {
          const lines = linesIn(text);
          binding.set(lines.length > 1 || (lines.length === 1 && isList(binding.data)) ? lines : lines[0], tag);
        }}
      />
    </Field>
  );
}
