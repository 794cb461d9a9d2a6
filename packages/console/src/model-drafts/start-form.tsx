import { Sparkles } from "lucide-react";
import type { ModelDraftList } from "#protocol";
import {
  api,
  Button,
  base64Of,
  Checkbox,
  ErrorNotice,
  Field,
  Notice,
  newMessageId,
  useForgetForm,
  useFormAction,
  useStoredState,
  useTenant,
  withFormData,
} from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";

const uploadOf = async (file: File) => ({ name: file.name, base64: await base64Of(file) });

interface Props extends Pick<ModelDraftList, "model"> {
  /** A new flow for the editor's draft, in place of a change that is published. */
  forEditor?: boolean;
  beforeStart?(): Promise<unknown>;
  onStarted(id: string): unknown;
}

export function StartForm({ model, forEditor = false, beforeStart, onStarted }: Props) {
  const t = useModelDraftStrings();
  const { base } = useTenant();
  const name = forEditor ? "describe-shop" : "new-draft";
  const [description, setDescription] = useStoredState(`${name}/description`, "");
  const [isTicked, setReplace] = useStoredState(`${name}/replace`, false);
  const replace = forEditor || isTicked;
  const forget = useForgetForm();
  const start = useFormAction(async (form: FormData) => {
    const from = await Promise.all((form.getAll("from") as File[]).filter(({ name }) => name).map(uploadOf));
    await beforeStart?.();
    const body = { message_id: newMessageId(), description, replace, from, into: forEditor ? "editor" : "live" };
    await onStarted((await api<{ id: string }>("POST", `${base}/drafts`, body)).id);
    // The launch keeps its description until a flow has come of it, so that a failure costs no typing.
    if (!forEditor) forget(name);
  });

  if (model.fit === "none") return <Notice data-fit="none">{t.none}</Notice>;
  return (
    <form className="stack" onSubmit={withFormData(start.run)}>
      {model.fit === "small" && (
        <Notice tone="warn" data-fit="small">
          {t.small(model.id)}
        </Notice>
      )}
      <Field label={replace ? t.descriptionOfNew : t.description} hint={replace ? t.exampleOfNew : t.example}>
        <textarea
          name="description"
          rows={replace ? 7 : 4}
          maxLength={8000}
          required
          value={description}
          onChange={({ target }) => setDescription(target.value)}
        />
      </Field>
      {!forEditor && (
        <Checkbox name="replace" checked={replace} onCheck={setReplace}>
          {t.replace}
        </Checkbox>
      )}
      <Field label={t.files} hint={t.filesHint}>
        <input type="file" name="from" multiple />
      </Field>
      <ErrorNotice error={start.error} />
      <div className="row">
        <Button type="submit" variant="primary" icon={Sparkles} busy={start.busy} data-action="draft">
          {model.fit === "small" ? t.startAnyway : t.start}
        </Button>
      </div>
    </form>
  );
}
