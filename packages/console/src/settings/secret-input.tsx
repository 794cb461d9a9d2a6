import { useState } from "react";
import { Button, Copyable, RemoveButton } from "../kit/index.ts";
import { valueAt } from "./box-text.ts";
import type { BoxId } from "./boxes.ts";
import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

const randomBase64 = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
const signingSecret = () => `whsec_${randomBase64()}`;

/** The secrets that the shop chooses, and then gives to the other side. */
const MAKERS: Partial<Record<BoxId, () => string>> = {
  "whatsapp.verify_token": () => randomBase64().replace(/\W/g, "x"),
  "webhook.secret": signingSecret,
  "endpoints.*.secret": signingSecret,
};

export function SecretInput({ box, form, ...rest }: InputProps) {
  const t = useSettingsStrings().secret;
  // Shown after it is saved too, until the page is left: Meta takes a verify token only once the server knows it.
  const [made, setMade] = useState<string>();
  const typed = form.edits[box.key];
  const isOperators = valueAt(form.saved, box.path.with(-1, `${box.path.at(-1)}_env`)) !== undefined;
  const isSet = isOperators || form.saved.secrets.includes(box.key);
  const make = MAKERS[box.id];

  function type(text: string | undefined, isMade = false): void {
    setMade(isMade ? text : undefined);
    form.type(box, text);
  }

  return (
    <div className="stack tight" data-secret={isSet ? "set" : "unset"}>
      <div className="settings-joined">
        <input
          {...rest}
          type="password"
          autoComplete="new-password"
          value={typed ?? ""}
          placeholder={typed === "" ? t.toBeRemoved : isSet ? t.isSet : t.isNotSet}
          onChange={({ target }) => type(target.value.trim() || undefined)}
        />
        {make && (
          <Button data-action="make-secret" onClick={() => type(make(), true)}>
            {t.make}
          </Button>
        )}
        {isSet && box.group !== "whatsapp" && <RemoveButton label={t.remove} onRemove={() => type("")} />}
      </div>
      {made && (typed === made || form.savedSecrets[box.key] === made) && (
        <div className="stack tight" data-part="made-secret">
          <Copyable text={made} />
          <p className="small">{t.copyNow}</p>
        </div>
      )}
    </div>
  );
}
