import { Hand, SendHorizontal, Undo2 } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { Button, newMessageId, ProblemNotice, useAction } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useStrings } from "./strings.ts";

export function Composer() {
  const t = useStrings();
  const { session, post } = useSession();
  const [text, setText] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const tookOver = useRef(false);
  /** Sent again with the same words, so that a reply whose answer was lost is not said twice. */
  const attempt = useRef<{ message_id: string; text: string }>(null);

  const takeOver = useAction(() => {
    tookOver.current = true;
    return post("takeover");
  });
  const handBack = useAction(() => post("handback"));
  const reply = useAction(
    async () => {
      if (text.trim() === "") return;
      if (attempt.current?.text !== text) attempt.current = { message_id: newMessageId(), text };
      await post("replies", attempt.current);
      attempt.current = null;
      // Words typed while it was on its way are the start of the next reply.
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
      box.current?.focus();
    },
    { inline: true },
  );

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    reply.run();
  }

  if (session.status !== "with_staff") {
    return (
      <div className="composer row spread">
        <p className="muted">{t.takeOverHint}</p>
        <Button icon={Hand} data-action="takeover" busy={takeOver.busy} onClick={() => takeOver.run()}>
          {t.takeOver}
        </Button>
      </div>
    );
  }
  return (
    <div className="composer stack tight">
      <textarea
        ref={box}
        name="reply"
        rows={2}
        maxLength={4_000}
        lang={session.language}
        aria-label={t.reply}
        placeholder={t.replyHint}
        // biome-ignore lint/a11y/noAutofocus: only after the button that it replaces was pressed
        autoFocus={tookOver.current}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={sendOnEnter}
      />
      <ProblemNotice error={reply.error} />
      <div className="row spread">
        <Button variant="quiet" icon={Undo2} data-action="handback" busy={handBack.busy} onClick={() => handBack.run()}>
          {t.handBack}
        </Button>
        <Button
          variant="primary"
          icon={SendHorizontal}
          data-action="reply"
          busy={reply.busy}
          onClick={() => reply.run()}
        >
          {t.send}
        </Button>
      </div>
    </div>
  );
}
