import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  onType: (value: string) => void;
}

/** Grows with its text. Enter submits its form; Shift+Enter breaks the line. */
export function TextBox({ label, value, onType }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { style } = box.current;
    style.height = "";
    if (value && box.current.scrollHeight > 0) style.height = `${box.current.scrollHeight}px`;
  }, [value]);

  function onKeyDown(event: KeyboardEvent) {
    // Safari ends a composition before this event, and gives it away only by the key code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  }

  return (
    <textarea
      ref={box}
      rows={1}
      dir="auto"
      enterkeyhint="send"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onType(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}
