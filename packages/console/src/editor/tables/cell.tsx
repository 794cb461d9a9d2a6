import { useState } from "react";

interface Props {
  label: string;
  value: string;
  /** A box to tick, for a column of yes and no. */
  flag: boolean;
  /** What to say when the draft does not have `value`. */
  unsaved: string | undefined;
  onCommit(value: string): void;
}

const NO = /^(0|false|no|n[aã]o|falso)$/i;

/** It is saved when it is left. */
export function Cell({ label, value, flag, unsaved, onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  const marks = { "aria-label": label, "aria-invalid": unsaved ? true : undefined };

  function commit() {
    if (typed !== undefined && typed !== value) onCommit(typed);
    setTyped(undefined);
  }

  return (
    <>
      {flag ? (
        <label className="check">
          <input
            type="checkbox"
            {...marks}
            checked={!NO.test(value)}
            onChange={({ target }) => onCommit(String(target.checked))}
          />
        </label>
      ) : (
        <textarea
          rows={1}
          {...marks}
          data-in-draft={typed === undefined || undefined}
          value={typed ?? value}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={commit}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === "Escape") setTyped(undefined);
            if (key === "Enter" && !shiftKey && !nativeEvent.isComposing) commit();
          }}
        />
      )}
      {unsaved && <span className="editor-unsaved small">{unsaved}</span>}
    </>
  );
}
