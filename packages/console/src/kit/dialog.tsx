import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./button.tsx";
import { useKitStrings } from "./strings.ts";

interface Props {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const t = useKitStrings();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  // Closing it while it is still in the page gives the focus back to whatever opened it.
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className="dialog"
      data-wide={wide || undefined}
      aria-labelledby={id}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
    >
      <div className="stack">
        <header className="row spread">
          <h2 id={id}>{title}</h2>
          <Button variant="quiet" icon={X} aria-label={t.close} data-action="close" onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
