import type { ReactNode } from "react";
import { Button, ErrorNotice, useFormAction, withFormData } from "../kit/index.ts";
import { explainInvalid } from "./explain-invalid.ts";
import { useAccessStrings } from "./strings.ts";

interface Props {
  submit: string;
  onSubmit(boxes: Record<string, unknown>): Promise<unknown>;
  children: ReactNode;
}

export function AccessForm({ submit, onSubmit, children }: Props) {
  const { rules } = useAccessStrings();
  const send = (form: FormData) => onSubmit(Object.fromEntries(form)).catch(explainInvalid(rules));
  const { run, busy, error } = useFormAction(send);
  return (
    <form className="stack" method="post" onSubmit={withFormData(run)}>
      {children}
      <ErrorNotice error={error} />
      <Button type="submit" variant="primary" busy={busy}>
        {submit}
      </Button>
    </form>
  );
}
