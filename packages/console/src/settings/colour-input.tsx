import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

/** A canvas gives any opaque CSS colour back as #rrggbb, the one form that a picker takes. */
function hexOf(colour: string): string {
  const canvas = document.createElement("canvas").getContext("2d");
  if (canvas) canvas.fillStyle = colour;
  return /^#\w{6}$/.exec(String(canvas?.fillStyle))?.[0] ?? "#000000";
}

export function ColourInput({ box, form, ...rest }: InputProps) {
  const t = useSettingsStrings();
  const text = form.textIn(box);
  return (
    <div className="settings-joined">
      <input
        type="color"
        aria-label={t.pickColour}
        value={hexOf(text || (rest.placeholder ?? ""))}
        onChange={({ target }) => form.type(box, target.value)}
      />
      <input {...rest} value={text} spellCheck={false} onChange={({ target }) => form.type(box, target.value)} />
    </div>
  );
}
