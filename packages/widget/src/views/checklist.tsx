import { isSameLabel } from "#text";
import { UNSURE } from "../view.ts";
import { useStrings } from "./context.ts";
import type { InputProps } from "./input.ts";
import { Picture } from "./picture.tsx";

export function Checklist({ input, initial, onAnswer, box }: InputProps) {
  const strings = useStrings();
  const [held = initial, setTicked] = box;
  const ticked: readonly string[] = Array.isArray(held) ? held : [];
  const choices = input.options.flatMap(({ value, ...choice }) =>
    typeof value === "string" && value !== UNSURE ? [{ value, ...choice }] : [],
  );
  const chosen = choices.filter(({ value }) => ticked.includes(value));
  const toggle = (value: string) =>
    setTicked(ticked.includes(value) ? ticked.filter((other) => other !== value) : [...ticked, value]);
  const confirm = () =>
    onAnswer(
      chosen.map(({ value }) => value),
      chosen.map(({ label }) => label).join(", ") || strings.none,
    );
  return (
    <>
      <div class="checklist">
        <small>{strings.several}</small>
        {choices.map(({ value, label, image }) => (
          <label key={value} class="option">
            <input type="checkbox" data-value={value} checked={ticked.includes(value)} onChange={() => toggle(value)} />
            <Picture address={image} />
            {label}
          </label>
        ))}
      </div>
      {(chosen.length > 0 || !choices.some(({ label }) => isSameLabel(label, strings.none))) && (
        <button type="button" class={chosen.length > 0 ? "primary" : "option"} data-action="confirm" onClick={confirm}>
          {chosen.length > 0 ? strings.confirm : strings.none}
        </button>
      )}
    </>
  );
}
