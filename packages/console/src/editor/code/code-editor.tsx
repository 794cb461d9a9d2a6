import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { DraftFinding } from "#protocol";
import { useStrings } from "../strings.ts";
import { extensionsFor } from "./extensions.ts";
import type { Vocabulary } from "./suggest.ts";

/** A new object moves the cursor again. */
export interface Spot {
  readonly line: number;
  readonly column?: number;
}

interface Props {
  file: string;
  text: string;
  /** Undefined while they are about an older text: those in the margin then move with the typing. */
  findings: readonly DraftFinding[] | undefined;
  spot: Spot | undefined;
  vocabulary(): Vocabulary;
  onChange(text: string): void;
  onLine(line: number): void;
}

const fromOutside = Annotation.define<true>();

function offsetOf(doc: Text, { line, column = 1 }: Spot): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

export function CodeEditor({ file, text, findings, spot, ...handlers }: Props) {
  const { phrases } = useStrings();
  const host = useRef<HTMLDivElement>(null as never);
  const view = useRef<EditorView>(null as never);
  const firstText = useEffectEvent(() => text);
  const vocabulary = useEffectEvent(handlers.vocabulary);
  const onChange = useEffectEvent(handlers.onChange);
  const onLine = useEffectEvent(handlers.onLine);

  useEffect(() => {
    // In a shadow root CodeMirror adopts its style sheet. In the document it would add a <style>, which the CSP forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const listener = EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) onChange(state.doc.toString());
      if (selectionSet) onLine(state.doc.lineAt(state.selection.main.head).number);
    });
    const extensions = [extensionsFor(file, () => vocabulary()), EditorState.phrases.of(phrases), listener];
    const doc = firstText();
    // It is made anew after a visit to another tab, and opens where the cursor was.
    const anchor = Math.min(view.current?.state.selection.main.head ?? 0, doc.length);
    const scrollTo = EditorView.scrollIntoView(anchor, { y: "center" });
    view.current = new EditorView({ doc, selection: { anchor }, scrollTo, extensions, root, parent: root });
    return () => view.current.destroy();
  }, [file, phrases]);

  useEffect(() => {
    const { doc } = view.current.state;
    if (doc.toString() === text) return;
    view.current.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromOutside.of(true) });
  }, [text]);

  useEffect(() => {
    const { state } = view.current;
    const diagnostics = findings?.map(({ severity, message, hint = "", length = 1, ...at }) => {
      const from = offsetOf(state.doc, at);
      return { from, to: Math.min(from + length, state.doc.length), severity, message: `${message} ${hint}` };
    });
    if (diagnostics) view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [findings]);

  useEffect(() => {
    if (!spot) return;
    const anchor = offsetOf(view.current.state.doc, spot);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "start", yMargin: 96 }),
    });
    view.current.focus();
  }, [spot]);

  return <div ref={host} className="editor-code" />;
}
