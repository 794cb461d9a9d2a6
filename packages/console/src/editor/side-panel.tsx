import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button, useKitStrings } from "../kit/index.ts";

interface Props {
  title: ReactNode;
  name: string;
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Beside a canvas or a list, and on a phone in its place. It takes the focus when it opens, and Escape closes it. */
export function SidePanel({ title, name, actions, onClose, children }: Props) {
  const t = useKitStrings();
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section
      className="panel editor-pane side-panel"
      data-panel={name}
      aria-labelledby={id}
      onKeyDown={({ key, target }) => key === "Escape" && !(target as Element).closest("dialog") && onClose()}
    >
      <header className="row">
        <h2 id={id} ref={heading} tabIndex={-1} className="row">
          {title}
        </h2>
        {actions}
        <Button variant="quiet" icon={X} aria-label={t.close} data-action="close-panel" onClick={onClose} />
      </header>
      {children}
    </section>
  );
}
