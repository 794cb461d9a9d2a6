import type { ChangeEvent, ReactNode } from "react";
import { Checkbox, Field } from "../kit/index.ts";
import type { Box } from "./boxes.ts";
import { ChoiceInput } from "./choice-input.tsx";
import { ColourInput } from "./colour-input.tsx";
import { DaysInput } from "./days-input.tsx";
import { LogoInput } from "./logo-input.tsx";
import { RecipientsInput } from "./recipients-input.tsx";
import { SecretInput } from "./secret-input.tsx";
import { useSettingsStrings } from "./strings.ts";
import { useBoxWords } from "./use-box-words.ts";
import type { Form } from "./use-settings-form.ts";

const KEYBOARDS: Partial<Record<Box["kind"], "url" | "email" | "numeric" | "decimal">> = {
  address: "url",
  addresses: "url",
  mailboxes: "email",
  integer: "numeric",
  number: "decimal",
};

export function SettingBox({ box, form }: { box: Box; form: Form }) {
  const t = useSettingsStrings();
  const words = useBoxWords();
  const text = form.textIn(box);
  const faults = new Set(form.refusalsOf(box).map((refusal) => words.fault(box, refusal)));
  const hasHours = form.boxes.some((day) => day.kind === "ranges" && form.textIn(day).trim());
  const placeholder = box.kind === "ranges" ? t.emptyDay[hasHours ? "closed" : "always"] : words.example(box);
  const own = { box, form, name: box.key, placeholder };
  const frame = (content: ReactNode) => (
    <div data-setting={box.key} data-kind={box.kind}>
      {content}
    </div>
  );

  if (box.kind === "flag")
    return frame(
      <Checkbox name={box.key} checked={text !== ""} onCheck={(isOn) => form.type(box, isOn ? "true" : "")}>
        {words.label(box)}
      </Checkbox>,
    );

  function control() {
    const typing = {
      name: box.key,
      value: text,
      placeholder,
      inputMode: KEYBOARDS[box.kind],
      autoComplete: "off",
      onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => form.type(box, target.value),
    };
    const verbatim = { spellCheck: false, autoCapitalize: "none" };
    switch (box.kind) {
      case "choice":
        return <ChoiceInput {...own} />;
      case "colour":
        return <ColourInput {...own} />;
      case "days":
        return <DaysInput {...own} />;
      case "logo":
        return <LogoInput {...own} />;
      case "recipients":
        return <RecipientsInput {...own} />;
      case "secret":
        return <SecretInput {...own} />;
      case "paragraph":
        return <textarea {...typing} rows={3} />;
      case "addresses":
      case "mailboxes":
        return <textarea {...typing} {...verbatim} rows={2} />;
      default:
        return <input {...typing} {...(box.id !== "name" && verbatim)} />;
    }
  }

  return frame(
    <Field label={words.label(box)} hint={words.hint(box)} error={[...faults].join(" ")}>
      {control()}
    </Field>,
  );
}
