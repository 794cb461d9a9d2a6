import { useEffect, useEffectEvent, useRef, useState } from "react";
import { flagOf } from "#edit";
import { Checkbox, newMessageId } from "../../kit/index.ts";
import { useTableStrings } from "./strings.ts";
import type { CellEdit, CellEdits } from "./use-cell-edits.ts";

interface Props {
  label: string;
  at: Pick<CellEdit, "row" | "id" | "column">;
  saved: string;
  unsaved: CellEdits;
  /** Only over an export: whether the draft has the product on sale. */
  isActive?: boolean;
  /** Whether `saved` is the export's text. */
  isInherited?: boolean;
}

/** What cannot be read as a yes takes a product off sale. */
const isYes = (cell: string) => flagOf(cell) ?? /^1([.,]0+)?$/.test(cell);

/** A cell is saved when it loses focus. */
export function Cell({ label, at, saved, unsaved, isActive, isInherited }: Props) {
  const t = useTableStrings();
  const [typed, setTyped] = useState<string>();
  // Not state, since Enter commits and then moves the focus, which commits again before the next render.
  const open = useRef<CellEdit>(undefined);
  const kept = unsaved.at(at.id, at.column);
  const value = kept?.text ?? saved;
  const hasFailed = kept !== undefined && unsaved.failed.includes(kept);
  const marks = { "aria-label": label, "aria-invalid": hasFailed || undefined };

  function type(text: string) {
    const begun = open.current ?? { edit: newMessageId(), over: kept && !hasFailed ? undefined : saved };
    open.current = { ...begun, ...at, text };
    unsaved.type(open.current);
    setTyped(text);
  }
  function end(how: (typed: CellEdit) => void) {
    if (open.current) how(open.current);
    open.current = undefined;
    setTyped(undefined);
  }
  const commit = () => end(unsaved.commit);
  // The browser's Back takes the cell away, and does not blur it.
  const onGone = useEffectEvent(commit);
  useEffect(() => () => onGone(), []);

  return (
    <>
      {at.column === "active" ? (
        <Checkbox
          {...marks}
          checked={value ? isYes(value) : (isActive ?? true)}
          disabled={!value && isActive === false}
          onCheck={(on) => {
            // A tick only takes staff's "no" away, so it never puts on sale what the shop hides, now or later.
            type(on && isActive !== undefined ? "" : String(on));
            commit();
          }}
        />
      ) : (
        <textarea
          rows={1}
          {...marks}
          data-inherited={(isInherited && typed === undefined) || undefined}
          data-in-draft={typed === undefined || undefined}
          value={typed ?? value}
          onChange={({ target }) => type(target.value)}
          onBlur={commit}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === "Escape") end(unsaved.forget);
            if (key === "Enter" && !shiftKey && !nativeEvent.isComposing) commit();
          }}
        />
      )}
      {hasFailed && <span className="editor-unsaved small">{t.cellUnsaved}</span>}
    </>
  );
}
