import { Checklist } from "./checklist.tsx";
import { Entry } from "./entry.tsx";
import { Icon } from "./icon.tsx";
import { type InputProps, UNSURE } from "./input.ts";
import { useStrings } from "./locale.ts";
import { Picture } from "./picture.tsx";

/** The right control for a field's type. With `suggesting`, the initial value awaits the customer's yes. */
export function Answer({ suggesting, ...props }: InputProps & { suggesting?: boolean }) {
  const strings = useStrings();
  const { input, initial, onAnswer } = props;
  const buttons = input.options.filter(
    ({ value }) => input.type !== "list" || value === UNSURE || Array.isArray(value),
  );
  return (
    <fieldset class="answer" aria-label={input.label} data-answer={input.field} tabindex={-1}>
      {input.type === "list" && <Checklist {...props} />}
      {(input.type === "number" || input.type === "text") && <Entry {...props} />}
      {buttons.map(({ value, label, image }) => (
        <button
          key={String(value)}
          type="button"
          class="option"
          data-value={String(value)}
          data-suggested={(suggesting && value === initial) || undefined}
          aria-current={!suggesting && value === initial}
          onClick={() => onAnswer(value, label)}
        >
          <Picture address={image} />
          {value === initial && <Icon name="check" />}
          {label}
          {suggesting && value === initial && <span class="unseen"> ({strings.suggested})</span>}
        </button>
      ))}
    </fieldset>
  );
}
