import { useMemo } from "react";
import { CannotEdit, type Consequence, consequencesOf, droppedContent, getIn, withoutStrayHandoff } from "#edit";
import { Button, Dialog, FormDialog, Notice, useKitStrings } from "../../kit/index.ts";
import { EXAMPLES } from "../draft/sources.ts";
import { useEditorStrings } from "../strings.ts";
import { AlsoDropped } from "./dropped-list.tsx";
import { type Operation, useEditing } from "./editing.ts";
import { useEditingStrings } from "./strings.ts";

const MAX = 8;

interface Props {
  /** `title` is the part's label, and `name` its id in the files. */
  title: string;
  name: string;
  remove: Operation;
  onRemoved?(): void;
  onClose(): void;
}

export function RemoveDialog({ title, name, remove, onRemoved, onClose }: Props) {
  const t = useEditingStrings();
  const editor = useEditorStrings();
  const kit = useKitStrings();
  const { project, refusalText, apply } = useEditing();
  const found = useMemo(() => {
    try {
      const after = withoutStrayHandoff(remove(project));
      return {
        parts: consequencesOf(project, after).filter((each) => each.name !== name || each.fate !== "removed"),
        // What was written in the parts that stay, and among the examples.
        content: droppedContent(project, after).filter(
          ({ path }) => path[0] === EXAMPLES || (path[1] === "nodes" && getIn(after, path.slice(0, 3))),
        ),
      };
    } catch (error) {
      if (error instanceof CannotEdit) return error;
      throw error;
    }
  }, [project, remove, name]);

  if (found instanceof CannotEdit) {
    return (
      <Dialog title={t.remove(title)} onClose={onClose}>
        <Notice tone="warn" role="alert" data-refusal={found.reason}>
          {refusalText(found)}
        </Notice>
        <div className="row end">
          <Button onClick={onClose}>{kit.close}</Button>
        </div>
      </Dialog>
    );
  }
  return (
    <FormDialog
      danger
      title={t.remove(title)}
      submit={editor.remove}
      onSubmit={async () => {
        apply(remove);
        onRemoved?.();
      }}
      onClose={onClose}
    >
      <Consequences parts={found.parts} />
      <AlsoDropped content={found.content} />
      <p className="muted">{t.canBeUndone}</p>
    </FormDialog>
  );
}

export function Consequences({ parts }: { parts: readonly Consequence[] }) {
  const t = useEditingStrings();
  const { words } = useEditing();
  return (["removed", "cut_off", "changed"] as const).map((fate) => {
    const own = parts.filter((each) => each.fate === fate);
    return own.length === 0 ? null : (
      <section key={fate} className="stack tight" data-fate={fate}>
        <h3>{t.fates[fate]}</h3>
        <ul className="form-bullets">
          {own.slice(0, MAX).map(({ kind, name }) => (
            <li key={kind + name}>{`${t.parts[kind]}: ${words.part(kind, name)}`}</li>
          ))}
          {own.length > MAX && <li className="muted">{t.more(own.length - MAX)}</li>}
        </ul>
      </section>
    );
  });
}
