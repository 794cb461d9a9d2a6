import type { Ref } from "react";

interface Props {
  ref: Ref<HTMLInputElement>;
  name: string;
  accept: string;
  onPick(file: File): unknown;
}

/** A hidden file box, for a button to click. It empties itself, so that the same file can be picked again. */
export function FilePicker({ onPick, ...rest }: Props) {
  return (
    <input
      {...rest}
      hidden
      type="file"
      onChange={({ target }) => {
        const file = target.files?.[0];
        target.value = "";
        if (file) onPick(file);
      }}
    />
  );
}
