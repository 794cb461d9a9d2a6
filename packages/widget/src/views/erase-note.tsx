import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "../conversation.ts";
import { useStrings } from "./locale.ts";

/** Asks before erasing, and stays until the server has confirmed it. */
export function EraseNote({ conversation, onCancel }: { conversation: Conversation; onCancel: () => void }) {
  const strings = useStrings();
  const [failed, setFailed] = useState(false);
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => cancel.current?.focus(), []);
  return (
    <div class="trouble" data-erasing={failed ? "failed" : "asking"}>
      <p role="alert">{failed ? strings.failed : strings.eraseWarning}</p>
      <button
        type="button"
        class="option"
        data-action="confirm-erase"
        onClick={() => conversation.erase().catch(() => setFailed(true))}
      >
        {strings.erase}
      </button>
      <button type="button" class="quiet" data-action="keep" ref={cancel} onClick={onCancel}>
        {strings.cancel}
      </button>
    </div>
  );
}
