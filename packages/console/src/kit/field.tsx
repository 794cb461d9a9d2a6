import { cloneElement, type ReactElement, type ReactNode, useId } from "react";

interface Props {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** One input, select or textarea. */
  children: ReactElement<Record<string, unknown>>;
}

export function Field({ label, hint, error, children }: Props) {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? "small field-error" : "small muted"} role={error ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}
