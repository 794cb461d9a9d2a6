import { useState } from "react";
import { toast, useProblemText } from "../../kit/index.ts";

interface Props {
  label: string;
  value: string;
  /** A box to tick, for a column of yes and no. */
  flag: boolean;
  locked: boolean;
  onCommit(value: string): Promise<void>;
}

const NO = /^(0|false|no|n[aã]o|falso)$/i;

/** It is saved when it is left. What was typed stays on screen until the draft has it. */
export function Cell({ label, value, flag, locked, onCommit }: Props) {
  const problemText = useProblemText();
  const [typed, setTyped] = useState<string>();
  const [failed, setFailed] = useState(false);

  async function commit(text: string | undefined) {
    if (text === undefined) return;
    try {
      if (text !== value) await onCommit(text);
      setTyped((now) => (now === text ? undefined : now));
      setFailed(false);
    } catch (error) {
      setFailed(true);
      if (flag) setTyped(undefined);
      toast(problemText(error), "danger");
    }
  }

  if (flag) {
    const tick = (text: string) => {
      setTyped(text);
      commit(text);
    };
    return (
      <label className="check">
        <input
          type="checkbox"
          aria-label={label}
          disabled={locked}
          checked={!NO.test(typed ?? value)}
          onChange={({ target }) => tick(String(target.checked))}
        />
      </label>
    );
  }
  return (
    <textarea
      rows={1}
      aria-label={label}
      aria-invalid={failed || undefined}
      readOnly={locked}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => commit(typed)}
      onKeyDown={(event) => {
        if (event.key === "Escape") setTyped(undefined);
        if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        commit(typed);
      }}
    />
  );
}
