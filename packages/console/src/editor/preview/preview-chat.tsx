import { FastForward, RotateCcw, SendHorizontal, Undo2 } from "lucide-react";
import { Fragment, useEffect, useEffectEvent, useRef } from "react";
import { isMonth, MONTH, nodesOf, typeOf, valuesOf } from "#edit";
import type { ChannelName, Message, OutboundMessage } from "#protocol";
import { useChannelStrings } from "../../channels/strings.ts";
import { Button, ErrorNotice, languageName, Notice, Select, useLanguage, useStoredState } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorStrings } from "../strings.ts";
import { AnswerControls } from "./answer-controls.tsx";
import { Bubble } from "./bubble.tsx";
import { ChannelMessage } from "./channel-message.tsx";
import { ResultForm } from "./result-form.tsx";
import { usePreviewStrings } from "./strings.ts";
import type { Input, Preview } from "./use-preview.ts";

interface Props {
  preview: Preview;
  languages: readonly string[];
  onNode(node: string): void;
}

export function PreviewChat({ preview, languages, onNode }: Props) {
  const t = usePreviewStrings();
  const channels = useChannelStrings();
  const reader = useLanguage();
  const editor = useEditorStrings();
  const { turn, messages, sent, channel, shows, busy, language, start, send } = preview;
  const { project, words } = useEditing();
  const [text, setText] = useStoredState("preview", "");
  const log = useRef<HTMLDivElement>(null as never);
  const open = useEffectEvent(() => void (turn || start()));
  useEffect(() => open(), []);
  useEffect(() => {
    if (turn) log.current.scrollTop = log.current.scrollHeight;
  }, [turn]);
  const { question, state } = turn ?? {};
  const month = isMonth(project, MONTH) ? turn?.snapshot.facts[MONTH] : undefined;
  const pending = turn?.snapshot.follow_ups?.filter(({ is_due }) => !is_due);
  const [next] = pending?.toSorted((a, b) => a.due.localeCompare(b.due)) ?? [];
  const awaited = next && nodesOf(project).get(next.node)?.data;
  // The control that was used vanishes, so the log takes the focus.
  const answer = (input: Input, title?: string) => send(input, () => log.current?.focus(), title);

  function draw(message: Message | OutboundMessage | string) {
    if (typeof message === "string") return <Bubble message={{ role: "customer", kind: "text", text: message }} />;
    if ("role" in message) return <Bubble message={message} />;
    return <ChannelMessage message={message} onTap={(tap, title) => answer({ tap }, title)} />;
  }

  return (
    <div className="editor-chat" aria-busy={busy}>
      <div className="row spread editor-bar">
        <span className="muted small">{t.previewLead}</span>
        <div className="row">
          <Select
            name="channel"
            disabled={!turn && busy}
            aria-label={channels.channel}
            value={channel ?? "web"}
            options={Object.entries(channels.names)}
            onPick={(name) => start({ channel: name === "web" ? undefined : (name as ChannelName) })}
          />
          {languages.length > 1 && (
            <Select
              aria-label={t.language}
              value={language}
              options={languages.map((tag) => [tag, languageName(tag, reader)])}
              onPick={(language) => start({ language })}
            />
          )}
          {month !== undefined && (
            <Select
              name="month"
              aria-label={words.field(MONTH)}
              value={String(month)}
              options={valuesOf(project, MONTH).map((each) => [each, words.value(MONTH, each)])}
              onPick={(picked) => start({ month: Number(picked) })}
            />
          )}
          <Button
            variant="quiet"
            icon={Undo2}
            aria-label={t.back}
            disabled={!turn}
            onClick={() => send({ action: "back" })}
          />
          <Button
            variant="quiet"
            icon={RotateCcw}
            aria-label={t.restart}
            data-action="restart"
            onClick={() => start()}
          />
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={log} className="editor-log" role="log" aria-label={editor.preview} lang={language} tabIndex={0}>
        {(channel ? sent : messages).map((message, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: messages are only ever appended
          <Fragment key={at}>{draw(message)}</Fragment>
        ))}
        {question && (!channel || question.type === "photo") && (
          <AnswerControls
            key={messages.length}
            question={question}
            onAnswer={(value) => answer({ answers: { [question.field]: value } })}
          />
        )}
        {!channel &&
          turn?.offers?.map(({ kind, text, options }) => (
            <div key={kind} className="row" data-offer={kind}>
              {text}
              {options.map(({ action, label }) => (
                <Button key={action} onClick={() => answer({ action })}>
                  {label}
                </Button>
              ))}
            </div>
          ))}
        {awaited && (
          <div className="row">
            <Button icon={FastForward} data-action="skip-ahead" onClick={() => answer({ skip: true })}>
              {t.skip(words.duration(awaited.get("wait") ?? awaited.get("feedback_after")))}
            </Button>
            <span className="muted small">{t.noReminder}</span>
          </div>
        )}
        {turn?.awaited.length ? (
          <ResultForm key={turn.state.current_node} fields={turn.awaited} onResult={(resolve) => answer({ resolve })} />
        ) : null}
        {shows && (
          <Notice tone="danger" data-shows={shows.rule}>
            <strong>{t.counterexample}</strong> {shows.text}
          </Notice>
        )}
      </div>
      <ErrorNotice error={preview.error} />
      {state && (
        <p className="row editor-state small muted" data-node={state.current_node} data-status={state.status}>
          <button type="button" className="editor-finding" title={t.toLine} onClick={() => onNode(state.current_node)}>
            {words.step(state.current_node).slice(0, 60)}
          </button>
          {Object.entries({ ...state.facts, ...state.outcomes, ...state.computed }).map(
            ([field, value]) =>
              typeOf(project, field) && (
                <span key={field}>{`${words.field(field)}: ${words.values(field, value)}`}</span>
              ),
          )}
          {turn?.figures?.map(({ name, label, text }) => (
            <span key={name} data-computed={name}>{`${label}: ${text}`}</span>
          ))}
        </p>
      )}
      <form
        className="row editor-composer"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) send({ text }, () => setText((now) => (now === text ? "" : now)));
        }}
      >
        <input
          name="text"
          autoComplete="off"
          aria-label={t.typeHere}
          placeholder={t.typeHere}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" variant="primary" icon={SendHorizontal} aria-label={t.send} busy={busy} />
      </form>
    </div>
  );
}
