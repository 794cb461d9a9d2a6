import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { ProblemNotice } from "./states.tsx";
import { useKitStrings } from "./strings.ts";
import { useAction } from "./use-action.ts";

interface Props {
  title: string;
  submit: string;
  danger?: boolean;
  wide?: boolean;
  onSubmit(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form or a confirmation. It closes on success; on failure it says why and keeps what was typed. */
export function FormDialog({ title, submit, danger, wide, onSubmit, onClose, children }: Props) {
  const t = useKitStrings();
  const { run, busy, error } = useAction((form: FormData) => onSubmit(form).then(onClose), { inline: true });
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(new FormData(event.currentTarget));
        }}
      >
        {children}
        <div className="stack dialog-foot">
          <ProblemNotice error={error} />
          <div className="row end">
            <Button data-action="cancel" onClick={onClose}>
              {t.cancel}
            </Button>
            <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
              {submit}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
