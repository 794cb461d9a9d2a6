import { type ComponentProps, type ReactNode, useId } from "react";

interface Props extends Omit<ComponentProps<"section">, "title"> {
  title?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a map. */
  flush?: boolean;
}

export function Panel({ title, actions, flush, children, className = "", ...rest }: Props) {
  const id = useId();
  return (
    <section className={`panel ${className}`} aria-labelledby={title ? id : undefined} {...rest}>
      {title && (
        <header className="row spread">
          <h2 id={id}>{title}</h2>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      <div className="panel-body" data-flush={flush || undefined}>
        {children}
      </div>
    </section>
  );
}
