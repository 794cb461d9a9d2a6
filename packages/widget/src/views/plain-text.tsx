import { useState } from "preact/hooks";
import { clip } from "../clip.ts";
import { useStrings } from "./locale.ts";

const SHOWN = 500;

/** A person's words. A whole document would bury the conversation, so it is folded. */
export function PlainText({ text }: { text: string }) {
  const strings = useStrings();
  const [whole, setWhole] = useState(false);
  function unfold({ currentTarget }: { currentTarget: HTMLElement }) {
    // The button is about to vanish, and focus with it.
    currentTarget.closest<HTMLElement>(".thread, aside")?.focus({ preventScroll: true });
    setWhole(true);
  }
  return (
    <>
      <p>{whole ? text : clip(text, SHOWN)}</p>
      {!whole && text.length > SHOWN && (
        <button type="button" class="more" data-action="show-all" onClick={unfold}>
          {strings.showAll}
        </button>
      )}
    </>
  );
}
