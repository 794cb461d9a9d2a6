import { type ComponentProps, useState } from "react";
import type { PASSWORD_LENGTH } from "#protocol";
import { Checkbox, Field } from "../kit/index.ts";
import { useAccessStrings } from "./strings.ts";

/** Repeated here, since importing a value from the protocol would put every schema in the bundle. */
const LENGTH: typeof PASSWORD_LENGTH = { min: 10, max: 200 };

export function NameField({ label, hint, ...rest }: ComponentProps<"input"> & { label?: string; hint?: string }) {
  const t = useAccessStrings();
  return (
    <Field label={label ?? t.name} hint={hint}>
      <input name="name" required autoComplete="username" autoCapitalize="none" spellCheck={false} {...rest} />
    </Field>
  );
}

/** The password can be shown, since a typo in a new one locks its owner out. */
export function NewPasswordField({ optional }: { optional?: string }) {
  const t = useAccessStrings();
  const [shown, setShown] = useState(false);
  return (
    <div className="stack tight">
      <Field label={t.newPassword} hint={`${t.passwordHint(LENGTH.min)} ${optional ?? ""}`}>
        <input
          name="password"
          type={shown ? "text" : "password"}
          required={!optional}
          minLength={LENGTH.min}
          autoComplete="new-password"
          autoCapitalize="none"
          spellCheck={false}
        />
      </Field>
      <Checkbox checked={shown} onCheck={setShown}>
        {t.showPassword}
      </Checkbox>
    </div>
  );
}
