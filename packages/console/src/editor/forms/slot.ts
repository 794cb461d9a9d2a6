import { useState } from "react";
import { type Data, getIn, type Path, setIn, sizeOf } from "#edit";

/** A value that a control shows and changes. Changes of one `tag` are undone together. */
export interface Slot {
  readonly data: Data | undefined;
  set(data: Data | undefined, tag?: string): void;
}

export const inside = (slot: Slot, ...path: Path): Slot => ({
  data: getIn(slot.data, path),
  set(data, tag) {
    const next = setIn(slot.data, path, data);
    slot.set(sizeOf(next) === 0 ? undefined : next, tag);
  },
});

/** One that is not in the draft yet. */
export function useSlot(first?: Data): Slot {
  const [data, set] = useState(first);
  return { data, set };
}
