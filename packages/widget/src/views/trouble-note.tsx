import type { Conversation } from "../conversation.ts";
import { useStrings } from "./locale.ts";

export function TroubleNote({ conversation }: { conversation: Conversation }) {
  const strings = useStrings();
  const { trouble, outgoing, transcript, waiting } = conversation.view;
  if (!trouble) return null;
  const { kind, detail } = trouble;
  const over = kind === "expired" || kind === "erased";
  return (
    <div class="trouble" data-trouble={kind}>
      <p role="alert">
        {strings[kind]} {outgoing && strings.kept}
        {detail && <small lang="en">{detail}</small>}
      </p>
      {over && (
        <button type="button" class="option" data-action="start-over" onClick={() => conversation.startOver()}>
          {strings.startOver}
        </button>
      )}
      {!over && kind !== "refused" && (
        <button
          type="button"
          class="option"
          data-action="retry"
          aria-disabled={waiting}
          onClick={() => conversation.retry()}
        >
          {strings.retry}
        </button>
      )}
      {outgoing && transcript && (
        <button
          type="button"
          class="quiet"
          data-action="cancel"
          aria-disabled={waiting}
          onClick={() => conversation.cancel()}
        >
          {strings.cancel}
        </button>
      )}
    </div>
  );
}
