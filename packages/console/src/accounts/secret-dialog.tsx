import { Copy } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button, Dialog, Field, FormDialog, useKitStrings } from "../kit/index.ts";
import { useAccountStrings } from "./strings.ts";

/** A link or a token that the server will never give again. */
interface Secret {
  label: string;
  value: string;
  hint: ReactNode;
}

interface Props extends Omit<ComponentProps<typeof FormDialog>, "onSubmit"> {
  onSubmit(form: FormData): Promise<Secret | undefined>;
}

/** A form that then shows the secret that it made, if any. The secret is kept nowhere but on the screen. */
export function SecretDialog({ onSubmit, onClose, ...form }: Props) {
  const made = useRef<Secret>(undefined);
  const [shown, setShown] = useState<Secret>();
  if (shown) return <Shown title={form.title} secret={shown} onClose={onClose} />;
  async function make(boxes: FormData) {
    made.current = await onSubmit(boxes);
  }
  return <FormDialog {...form} onSubmit={make} onClose={() => (made.current ? setShown(made.current) : onClose())} />;
}

function Shown({ title, secret, onClose }: { title: string; secret: Secret; onClose(): void }) {
  const t = useKitStrings();
  const { shownOnce } = useAccountStrings();
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(secret.value).then(() => setCopied(true));
  return (
    <Dialog title={title} onClose={onClose}>
      <Field label={secret.label} hint={shownOnce}>
        <input name="secret" readOnly value={secret.value} onFocus={({ target }) => target.select()} />
      </Field>
      <div className="stack tight">{secret.hint}</div>
      <div className="row end">
        <span role="status">{copied && t.copied}</span>
        <Button data-action="done" onClick={onClose}>
          {t.close}
        </Button>
        {/* Only over HTTPS and on localhost does a page have a clipboard. */}
        {navigator.clipboard && (
          <Button variant="primary" icon={Copy} data-action="copy" onClick={copy}>
            {t.copy}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
