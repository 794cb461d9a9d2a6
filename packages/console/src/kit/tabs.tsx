import { type KeyboardEvent, type ReactNode, useEffect, useId } from "react";

interface Props<T> {
  label: string;
  tabs: readonly { id: T; label: ReactNode }[];
  value: T;
  onChange(id: NoInfer<T>): void;
  children: ReactNode;
}

/** One tab is no choice, so then only its content is shown. */
export function Tabs<T extends string>({ label, tabs, value, onChange, children }: Props<T>) {
  const id = useId();
  useEffect(() => {
    const tab = document.getElementById(`${id}-${value}`);
    const list = tab?.parentElement;
    if (tab && list) list.scrollLeft = tab.offsetLeft - list.offsetLeft - (list.clientWidth - tab.clientWidth) / 2;
  }, [id, value]);

  function move(event: KeyboardEvent<HTMLElement>) {
    const at = tabs.findIndex((tab) => tab.id === value);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : tabs.at(to);
    if (!next) return;
    event.preventDefault();
    onChange(next.id);
    document.getElementById(`${id}-${next.id}`)?.focus();
  }

  const isChoice = tabs.length > 1;
  return (
    <>
      {isChoice && (
        <div className="tabs" role="tablist" aria-label={label} onKeyDown={move}>
          {tabs.map((tab) => (
            <button
              key={tab.id}
              id={`${id}-${tab.id}`}
              type="button"
              role="tab"
              data-tab={tab.id}
              aria-selected={tab.id === value}
              aria-controls={id}
              tabIndex={tab.id === value ? 0 : -1}
              onClick={() => onChange(tab.id)}
            >
              {tab.label}
            </button>
          ))}
        </div>
      )}
      <div id={id} className="tab-panel" {...(isChoice && { role: "tabpanel", "aria-labelledby": `${id}-${value}` })}>
        {children}
      </div>
    </>
  );
}
