import { computedOf, dictOf, textOf } from "#edit";
import { useEditing } from "../editing/editing.ts";
import { useSignStrings } from "../signs/strings.ts";
import { stepOf } from "./cards.ts";
import { type Note, notesOf } from "./notes.ts";
import { useCanvasStrings } from "./strings.ts";

export function CardNotes({ card }: { card: string }) {
  const t = useCanvasStrings();
  const signs = useSignStrings();
  const { project, words } = useEditing();

  function wordsFor(note: Note): string {
    if (note.kind === "never") return t.neverWith(note.products.map((id) => words.product(id)).join(", "));
    if (note.kind === "table") return signs.size(note.rows, note.signs);
    if (note.kind === "later") return t.asksAfter(words.duration(note.after));
    const label = words.field(note.name);
    if (note.kind === "packs") return t.packsFor(label);
    const data = dictOf(computedOf(project).get(note.name)?.data);
    const by = textOf(data.get("by"));
    if (by === undefined) return `${label} = ${words.formulas.shown(textOf(data.get("is")) ?? "")}`;
    const rows = [...dictOf(data.get("table"))].map(
      ([value, number]) => `${words.value(by, value)}: ${words.value(note.name, textOf(number) ?? "")}`,
    );
    return `${label} = ${rows.join("; ")}`;
  }

  return notesOf(project, stepOf(card)).map((note) => {
    const text = wordsFor(note);
    return (
      <div
        key={"name" in note ? `${note.kind} ${note.name}` : note.kind}
        className="card-note"
        data-note={note.kind}
        title={text}
      >
        <span dir="auto">{text}</span>
      </div>
    );
  });
}
