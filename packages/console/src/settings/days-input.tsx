import { RemoveButton } from "../kit/index.ts";
import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

/** A date picker for each day, and always an empty one for the next. */
export function DaysInput({ box, form, ...rest }: InputProps) {
  const t = useSettingsStrings();
  const days = form.textIn(box).split("\n");
  const rows = days.at(-1) === "" ? days : [...days, ""];
  const set = (next: string[]) => form.type(box, next.join("\n").trimEnd());
  return (
    <div className="row">
      {rows.map((day, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a picker must keep the focus while its date changes
        <div key={at} className="settings-joined">
          <input
            {...(at === rows.length - 1 ? rest : { "aria-label": t.closedDay })}
            type="date"
            max="9999-12-31"
            value={day}
            onChange={({ target }) => set(rows.with(at, target.value))}
          />
          {day && <RemoveButton label={t.removeDay(day)} onRemove={() => set(rows.toSpliced(at, 1))} />}
        </div>
      ))}
    </div>
  );
}
