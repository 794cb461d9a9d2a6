import { PencilLine, RotateCw } from "lucide-react";
import { Button, ErrorNotice } from "../kit/index.ts";
import { useConversationStrings } from "./strings.ts";
import type { UnsentText } from "./use-unsent-text.ts";

/** The replies, or the notes, that were sent and have not arrived yet. */
export function Queued({ unsent, isNote, onEdit }: { unsent: UnsentText; isNote?: boolean; onEdit(): void }) {
  const { queue: words, privateNote } = useConversationStrings();
  const { queue, isSending, error, retry, takeBack } = unsent;
  if (queue.length === 0) return null;
  return (
    <div className="stack tight queued" data-queued={isSending ? "sending" : "stopped"}>
      <p className="small muted" role="status">
        {isNote && `${privateNote} · `}
        {isSending ? words.sending : words.notSent}
      </p>
      <ol className="plain-list stack tight">
        {queue.map(({ message_id, text }) => (
          <li key={message_id} dir="auto">
            {text}
          </li>
        ))}
      </ol>
      <ErrorNotice error={error} />
      {!isSending && (
        <div className="row">
          <Button icon={RotateCw} data-action="send-queued" onClick={retry}>
            {words.retry}
          </Button>
          <Button
            variant="quiet"
            icon={PencilLine}
            data-action="edit-queued"
            onClick={() => {
              takeBack();
              onEdit();
            }}
          >
            {words.edit}
          </Button>
        </div>
      )}
    </div>
  );
}
