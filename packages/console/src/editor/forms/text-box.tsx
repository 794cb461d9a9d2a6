import { type ReactNode, useId } from "react";
import { cleanText, textIn, withText } from "#edit";
import { languageName, useLanguage } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import type { Binding } from "./binding.ts";
import { DraftInput } from "./draft-input.tsx";
import { useFormStrings } from "./strings.ts";

interface Props {
  binding: Binding;
  label: string;
  /** The text must stay in at least one language. */
  required?: boolean;
  /** The stock text that applies while this is empty. */
  usual?(language: string): string | undefined;
}

export function Translations({ binding, label, required, usual }: Props) {
  const t = useFormStrings();
  const reader = useLanguage();
  const { languages } = useEditing();
  return (
    <div className="form-languages" data-many={languages.length > 1 || undefined}>
      {languages.map((language) => {
        const value = textIn(binding.data, languages, language);
        const isMissing = value === "" && Boolean(binding.data);
        const isLast = required && withText(binding.data, languages, language, "") === undefined;
        return (
          <div key={language} data-missing={isMissing || undefined}>
            {languages.length > 1 && <span aria-hidden>{language}</span>}
            <DraftInput
              lines
              lang={language}
              aria-label={languages.length > 1 ? `${label} (${languageName(language, reader)})` : label}
              placeholder={isMissing ? t.missing : usual?.(language)}
              required={required && !binding.data && language === languages[0]}
              value={value}
              read={(text) => cleanText(text).trim() || (isLast && binding.data ? undefined : "")}
              onWrite={(text, tag) => binding.set(withText(binding.data, languages, language, text), tag)}
            />
          </div>
        );
      })}
    </div>
  );
}

export function FieldGroup({
  label,
  hint,
  name,
  children,
}: {
  label: string;
  hint?: ReactNode;
  name?: string;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <fieldset className="field" data-box={name} aria-describedby={hint ? id : undefined}>
      <legend>{label}</legend>
      {children}
      {hint && (
        <p id={id} className="small muted">
          {hint}
        </p>
      )}
    </fieldset>
  );
}

export function TextBox({ hint, name, ...text }: Props & { hint?: ReactNode; name?: string }) {
  return (
    <FieldGroup label={text.label} hint={hint} name={name}>
      <Translations {...text} />
    </FieldGroup>
  );
}
