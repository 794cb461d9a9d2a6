import { Plus } from "lucide-react";
import { useState } from "react";
import { Button, Field, useStoredState } from "../kit/index.ts";
import { useSettingsStrings } from "./strings.ts";
import type { Form } from "./use-settings-form.ts";

export function NewEndpoint({ form }: { form: Form }) {
  const t = useSettingsStrings().endpoints;
  const [text, setText] = useStoredState("settings/new-endpoint", "");
  const [error, setError] = useState("");

  function add(): void {
    const name = text.trim();
    const fault = !/^\p{L}[\p{L}\d_-]*$/u.test(name) ? t.badName : form.endpoints.includes(name) ? t.taken : "";
    setError(fault);
    if (fault) return;
    form.addEndpoint(name);
    setText("");
  }

  return (
    <div className="stack tight settings-new">
      <Field label={t.name} error={error}>
        <input
          name="new-endpoint"
          value={text}
          autoCapitalize="none"
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // It would save the whole form.
            event.preventDefault();
            add();
          }}
        />
      </Field>
      <div className="row">
        <Button icon={Plus} data-action="add-endpoint" onClick={add}>
          {t.add}
        </Button>
      </div>
    </div>
  );
}
