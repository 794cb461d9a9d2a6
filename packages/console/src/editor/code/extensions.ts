import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { hangingIndent } from "./hanging-indent.ts";
import { suggest, type Vocabulary } from "./suggest.ts";
import { theme } from "./theme.ts";

/** Tab takes a suggestion and otherwise leaves the editor, so the keyboard is never trapped. */
export function extensionsFor(file: string, vocabulary: () => Vocabulary): Extension {
  function complete(context: CompletionContext) {
    const from = context.matchBefore(/[\p{L}\p{N}_][\p{L}\p{N}_-]*/u)?.from ?? context.pos;
    if (from === context.pos && !context.explicit && !context.matchBefore(/(: |\{\{? |\[)$/)) return null;
    return { from, options: suggest(context.state.sliceDoc(0, from), vocabulary()), validFor: /^[\p{L}\p{N}_-]*$/u };
  }
  return [
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    bracketMatching(),
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
    file.endsWith(".yaml") ? [yaml(), autocompletion({ override: [complete], icons: false })] : [],
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F8", run: nextDiagnostic },
    ]),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    theme,
  ];
}
