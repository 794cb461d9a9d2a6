import { clip } from "../clip.ts";
import { useState } from "../dom/hooks.ts";
import { useStrings } from "./locale.ts";

const SHOWN = 500;

/** A person's words. A whole document would bury the conversation, so it is folded. */
export function PlainText({ text }: { text: string }) {
  const strings = useStrings();
  const [whole, setWhole] = useState(false);
  return (
    <>
      <p>{whole ? text : clip(text, SHOWN)}</p>
      {!whole && text.length > SHOWN && (
        <button type="button" class="more" data-action="show-all" onClick={() => setWhole(true)}>
          {strings.showAll}
        </button>
      )}
    </>
  );
}
