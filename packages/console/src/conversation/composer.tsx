import { Camera, Hand, SendHorizontal, StickyNote, Undo2 } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { api, Button, Checkbox, FilePicker, newMessageId, useAction, useTenant, withQuery } from "../kit/index.ts";
import { AnswerWindow } from "./on-channel.tsx";
import { useSession } from "./open-session.ts";
import { Queued } from "./queued.tsx";
import { SavedRepliesButton } from "./saved-replies.tsx";
import { useConversationStrings } from "./strings.ts";
import { useUnsentText } from "./use-unsent-text.ts";

export function Composer() {
  const t = useConversationStrings();
  const { me } = useTenant();
  const { session, path, refresh, post } = useSession();
  const { status, assignee, turn: after } = session;
  // Each has its own text, so that a note is never sent to the customer by switching.
  const reply = useUnsentText("replies");
  const note = useUnsentText("notes");
  const [isNote, setIsNote] = useState(note.text !== "" && reply.text === "");
  const { text, setText, send: sendText } = isNote ? note : reply;
  const replyHint = status === "with_staff" ? t.replyHint : t.takeOverHint;
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);

  const takeOver = useAction(() => post("takeover", { after }).then(() => box.current?.focus()));
  const handBack = useAction(() => post("handback", { after }));
  const sendPhoto = useAction((file: File) =>
    api("POST", withQuery(`${path}/photos`, { message_id: newMessageId() }), file).finally(refresh),
  );
  function send() {
    sendText();
    box.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer stack tight" data-private={isNote || undefined}>
      <Queued unsent={reply} onEdit={() => setIsNote(false)} />
      <Queued unsent={note} isNote onEdit={() => setIsNote(true)} />
      <div className="row">
        <Checkbox name="private" checked={isNote} onCheck={setIsNote}>
          {t.privateNote}
        </Checkbox>
        {!isNote && (
          <>
            <SavedRepliesButton text={text} onPick={(saved) => setText(text ? `${text}\n${saved}` : saved)} />
            <Button variant="quiet" icon={Camera} busy={sendPhoto.busy} onClick={() => picker.current?.click()}>
              {t.photo}
            </Button>
            <FilePicker
              ref={picker}
              name="photo"
              accept="image/jpeg,image/png,image/webp,image/heic,image/heif,.heic"
              onPick={sendPhoto.run}
            />
          </>
        )}
      </div>
      {!isNote && <AnswerWindow />}
      <textarea
        ref={box}
        name="reply"
        rows={2}
        maxLength={4_000}
        lang={isNote ? undefined : session.language}
        aria-label={isNote ? t.privateNote : t.reply}
        placeholder={isNote ? t.noteHint : replyHint}
        value={text}
        onChange={({ target: { value } }) => setText(value)}
        onKeyDown={sendOnEnter}
      />
      <div className="row spread">
        <div className="row">
          {(status !== "with_staff" || assignee !== me) && (
            <Button icon={Hand} data-action="takeover" busy={takeOver.busy} onClick={takeOver.run}>
              {t.takeOver}
            </Button>
          )}
          {status === "with_staff" && (
            <Button variant="quiet" icon={Undo2} data-action="handback" busy={handBack.busy} onClick={handBack.run}>
              {t.handBack}
            </Button>
          )}
        </div>
        <Button variant="primary" icon={isNote ? StickyNote : SendHorizontal} data-action="reply" onClick={send}>
          {isNote ? t.saveNote : t.send}
        </Button>
      </div>
    </div>
  );
}
