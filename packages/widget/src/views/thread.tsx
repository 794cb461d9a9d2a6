import { useLayoutEffect, useRef } from "preact/hooks";
import type { Conversation } from "../conversation.ts";
import { Answer } from "./answer.tsx";
import { Bubble } from "./bubble.tsx";
import { Correction } from "./correction.tsx";
import { Icon } from "./icon.tsx";
import { useStrings } from "./locale.ts";

/** The messages, and under them the means to answer the open question. */
export function Thread({ conversation }: { conversation: Conversation }) {
  const strings = useStrings();
  const { transcript, outgoing, newFrom, waiting, trouble } = conversation.view;
  const { messages = [], summary = [], question, turn } = transcript ?? {};
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (scroller.current) reveal(scroller.current, outgoing ? undefined : newFrom);
  }, [turn, outgoing, trouble?.kind]);

  const lastAsked = new Map(
    messages.map(({ kind, role, field }, index) => [kind === "text" && role === "bot" && field, index]),
  );
  const answered = new Map(summary.map((item) => [item.field !== question?.field && lastAsked.get(item.field), item]));
  const bubbles = messages.map((message, index) => {
    const item = answered.get(index);
    return (
      <Bubble key={index} message={message}>
        {item && (
          <div class="amend" aria-live="off">
            <Correction conversation={conversation} item={item}>
              <Icon name="edit" />
              <span class="unseen">
                {strings.change}: {item.label}
              </span>
            </Correction>
          </div>
        )}
      </Bubble>
    );
  });
  if (outgoing) {
    // Under the key that its stored copy will have, so that it is neither redrawn nor announced twice.
    bubbles.push(
      <Bubble key={messages.length} message={{ role: "customer", kind: "text", text: outgoing.words }} unsent />,
    );
  }

  return (
    <section class="thread" ref={scroller} aria-label={strings.conversation} tabindex={0}>
      {transcript && <div role="log">{bubbles}</div>}
      <div role="status">
        {waiting && !trouble && (
          <div class="typing" data-typing>
            <i />
            <i />
            <i />
            <span class="unseen">{strings.typing}</span>
          </div>
        )}
      </div>
      {question && (
        // Hidden, not removed: if the answer is refused, what was typed is still there.
        <div key={turn} data-question={question.field} hidden={!conversation.canSend}>
          <Answer
            input={question}
            initial={question.suggested}
            suggesting
            onAnswer={(value, words) => conversation.send({ answers: { [question.field]: value } }, words)}
          />
        </div>
      )}
    </section>
  );
}

/** Room above an answer for one line of the message that it answers. */
const CONTEXT_PX = 68;

/** Scrolls to the end, but not past the start of a long answer, nor past an emergency in it. */
function reveal(scroller: HTMLElement, newFrom: number | undefined): void {
  const fresh = newFrom === undefined ? [] : [...scroller.querySelectorAll<HTMLElement>(".message")].slice(newFrom);
  const first = fresh.find(({ dataset }) => dataset.urgent) ?? fresh.find(({ dataset }) => dataset.role !== "customer");
  scroller.scrollTop = first ? first.offsetTop - CONTEXT_PX : scroller.scrollHeight;
}
