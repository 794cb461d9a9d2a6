import type { ReactNode } from "react";
import { type Duration, durationText, parseDuration, secondsIn, textOf } from "#edit";
import { Select } from "../../kit/index.ts";
import type { Binding } from "./binding.ts";
import { readNumeral } from "./boxes.tsx";
import { DraftInput } from "./draft-input.tsx";
import { useFormStrings } from "./strings.ts";
import { FieldGroup } from "./text-box.tsx";

interface Props {
  binding: Binding;
  name: string;
  label: string;
  hint?: ReactNode;
}

export function DurationBox({ binding, ...group }: Props) {
  const t = useFormStrings();
  const written = parseDuration(textOf(binding.data));
  const { amount = 1, unit = "day" } = written ?? {};
  const set = (next: Duration, tag?: string) => binding.set(durationText(next), tag);
  const read = (text: string) => (secondsIn({ amount: Number(text), unit }) > 0 ? readNumeral(text) : undefined);
  return (
    <FieldGroup {...group}>
      <div className="row form-duration">
        <DraftInput
          required
          type="number"
          name="amount"
          min={0}
          step="any"
          aria-label={t.amount}
          value={written ? String(amount) : ""}
          read={read}
          onWrite={(text, tag) => set({ amount: Number(text), unit }, tag)}
        />
        <Select
          name="unit"
          aria-label={t.unitOfTime}
          value={unit}
          options={Object.entries(t.unitsOfTime).filter(([each]) => each !== "second" || unit === "second")}
          onPick={(next) => set({ amount, unit: next as Duration["unit"] })}
        />
      </div>
    </FieldGroup>
  );
}
