import { Checkbox } from "../kit/index.ts";
import { NOBODY } from "./box-text.ts";
import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

/** An empty box sends the report to the staff addresses, so sending it to nobody needs a checkbox. */
export function RecipientsInput({ box, form, ...rest }: InputProps) {
  const t = useSettingsStrings();
  const text = form.textIn(box);
  const isNobody = text === NOBODY;
  return (
    <div className="stack tight">
      <textarea
        {...rest}
        rows={2}
        inputMode="email"
        spellCheck={false}
        disabled={isNobody}
        value={isNobody ? "" : text}
        onChange={({ target }) => form.type(box, target.value)}
      />
      <Checkbox name="no-report" checked={isNobody} onCheck={(isOn) => form.type(box, isOn ? NOBODY : "")}>
        {t.noReport}
      </Checkbox>
    </div>
  );
}
