import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const indents = new MatchDecorator({
  regexp: /^[ -]*[^ -]/g,
  decorate(add, from, to) {
    const width = Math.min(to - from + 1, 24);
    const style = `padding-left: calc(${width}ch + 6px); text-indent: -${width}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** In YAML indentation is meaning, so a long line wraps under its own start and not at the margin. */
export const hangingIndent = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      lines: indents.createDeco(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.lines = indents.createDeco(update.view);
      },
    }),
    { decorations: ({ lines }) => lines },
  ),
];
