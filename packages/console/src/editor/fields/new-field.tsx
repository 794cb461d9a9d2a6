import { type Data, dataOf, getIn, namesOf, textOf } from "#edit";
import { type Binding, child } from "../forms/binding.ts";
import { ChoiceBox, LinesBox } from "../forms/boxes.tsx";
import { TextBox } from "../forms/text-box.tsx";
import { useFieldStrings } from "./strings.ts";

export const hasOptions = (type: Data | undefined) => type === "enum" || type === "list";

export const A_CHOICE = dataOf({ type: "enum" });

/** The field that `NewFieldBoxes` describes. `text` is its label if none was typed. */
export function newFieldOf(data: Data | undefined, text?: Data) {
  const type = textOf(getIn(data, ["type"])) ?? "boolean";
  const options = hasOptions(type) ? [...new Set(namesOf(getIn(data, ["options"])))] : undefined;
  return { type, label: getIn(data, ["label"]) ?? text ?? type, options };
}

interface Props {
  binding: Binding;
  needsLabel?: boolean;
  /** Default: all. */
  types?: readonly string[];
}

export function NewFieldBoxes({ binding, needsLabel, types }: Props) {
  const t = useFieldStrings();
  const offered = Object.entries(t.types).filter(([type]) => types?.includes(type) ?? true);
  return (
    <>
      <ChoiceBox binding={child(binding, "type")} name="type" label={t.type} options={offered} />
      {hasOptions(getIn(binding.data, ["type"])) && (
        <LinesBox required binding={child(binding, "options")} name="options" label={t.options} hint={t.oneToALine} />
      )}
      <TextBox
        binding={child(binding, "label")}
        name="label"
        label={t.label}
        hint={t.labelHint}
        required={needsLabel}
      />
    </>
  );
}
