import { createContext, type ReactNode, use, useEffect, useRef } from "react";

/** How many conversations wait, for the title of a tab that is in the background. */
export const TitleCount = createContext<string | undefined>(undefined);

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, lead, actions, wide, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  const count = use(TitleCount);
  // No page load tells a screen reader that the page has changed.
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="page" data-wide={wide || undefined}>
      <title>{`${count ? `(${count}) ` : ""}${title} · Senda`}</title>
      <header className="row spread">
        <div className="stack tight">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <div className="muted">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
