import { useState } from "react";
import {
  dataOf,
  endsAt,
  fieldsOf,
  insertStep,
  mayEndAt,
  type NewStep,
  namedTablesOf,
  STEP_KINDS,
  setIn,
  textOf,
  type Way,
} from "#edit";
import type { StepKind } from "#protocol";
import { Button, Checkbox, FormDialog, useStoredState } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditingStrings } from "../editing/strings.ts";
import { A_CHOICE, NewFieldBoxes, newFieldOf } from "../fields/new-field.tsx";
import { child, useStoredBinding } from "../forms/binding.ts";
import { ChoiceBox, LinesBox, NamesBox, WordBox } from "../forms/boxes.tsx";
import { DurationBox } from "../forms/duration-box.tsx";
import { useFormStrings } from "../forms/strings.ts";
import { useDeclaredFields, useFieldOptions } from "../forms/subjects.ts";
import { TextBox } from "../forms/text-box.tsx";
import { useEditorStrings } from "../strings.ts";
import { ChosenProducts } from "./chosen-products.tsx";
import { KindIcon } from "./kind-icon.tsx";
import { useStepStrings } from "./strings.ts";

/** What the dialog asks for each kind. One that is not `usual` is offered under "More options". */
const ASKS: Record<StepKind, { text?: "required" | "optional"; fills?: true; usual?: true }> = {
  ask: { text: "required", fills: true, usual: true },
  confirm: { text: "required", usual: true },
  try: { text: "required", usual: true },
  say: { text: "required", usual: true },
  recommend: { text: "optional", usual: true },
  handoff: { text: "required", usual: true },
  branch: {},
  approve: { text: "required" },
  call: { text: "optional", fills: true },
  assess: { text: "optional", fills: true },
  identify: { usual: true },
  wait: { text: "optional", usual: true },
};

interface Props {
  way: Way;
  onInserted(id: string): void;
  onClose(): void;
}

export function InsertDialog({ way, onInserted, onClose }: Props) {
  const t = useStepStrings();
  const { kinds } = useEditingStrings();
  const forms = useFormStrings();
  const editor = useEditorStrings();
  const { project, words, create } = useEditing();
  const form = `step/${JSON.stringify(way.path)}`;
  const [kind, setKind] = useStoredState<StepKind>(`${form}/kind`, "ask");
  const [showsAll, setShowsAll] = useState(!ASKS[kind].usual);
  const text = useStoredBinding(`${form}/text`);
  const known = useStoredBinding(`${form}/known`);
  const field = useStoredBinding(`${form}/field`, A_CHOICE);
  const subjects = useStoredBinding(`${form}/subjects`, dataOf({ wait: "1d" }));
  const identified = useStoredBinding(`${form}/identified`);
  const subject = child(subjects, kind);
  const fields = useDeclaredFields();
  const texts = useFieldOptions((type) => type === "text");
  const taken = [...namedTablesOf(project).values()];
  const choices = useFieldOptions((type) => type === "enum").filter(([name]) => !taken.includes(name));
  const { text: needsText, fills } = ASKS[kind];
  const hasQuestion =
    kind === "ask" &&
    fieldsOf(project)
      .get(textOf(known.data) ?? "")
      ?.data.has("question");

  function fieldToFill() {
    if (kind === "identify") return textOf(identified.data) ?? newFieldOf(setIn(field.data, ["type"], "enum"));
    if (kind === "approve") return newFieldOf(undefined, text.data);
    return fills && (textOf(known.data) ?? newFieldOf(field.data, text.data));
  }

  async function submit(sent: FormData) {
    if (kind === "assess" && !subject.data) throw new Error(t.needsEvidence);
    const step: NewStep = { kind, text: needsText && text.data, field: fieldToFill(), subject: subject.data };
    const ends = mayEndAt(project, way, kind) && !sent.has("then-person");
    onInserted(create((now) => insertStep(now, way, step, ends)));
  }

  return (
    <FormDialog wide storeAs={form} title={t.insert} submit={editor.add} onSubmit={submit} onClose={onClose}>
      <p className="muted">
        {[way.from !== undefined && words.step(way.from), words.way(way)].filter(Boolean).join(" › ")}
      </p>
      <div role="radiogroup" aria-label={t.kind} className="step-kinds">
        {STEP_KINDS.filter((each) => showsAll || ASKS[each].usual).map((each) => (
          <label key={each} data-kind={each}>
            <input type="radio" name="kind" value={each} checked={each === kind} onChange={() => setKind(each)} />
            <KindIcon kind={each} />
            <span>
              <strong>{kinds[each]}</strong> <span className="muted small">{t.kindHints[each]}</span>
            </span>
          </label>
        ))}
      </div>
      {!showsAll && (
        <div className="row">
          <Button variant="quiet" data-action="all-kinds" onClick={() => setShowsAll(true)}>
            {forms.moreOptions}
          </Button>
        </div>
      )}
      {kind === "wait" && <DurationBox binding={subject} name="wait" label={t.waitFor} hint={t.waitHint} />}
      {kind === "identify" && choices.length > 0 && (
        <ChoiceBox
          binding={identified}
          name="identifies"
          label={t.identifies}
          options={[["", t.aNewField], ...choices]}
        />
      )}
      {kind === "identify" && !identified.data && (
        <>
          <TextBox required binding={child(field, "label")} name="label" label={t.aboutWhat} />
          <LinesBox binding={child(field, "options")} name="options" label={t.candidates} hint={t.candidatesHint} />
        </>
      )}
      {needsText && (
        <TextBox binding={text} name="text" label={t.texts[kind]} required={needsText === "required" && !hasQuestion} />
      )}
      {kind === "recommend" && <ChosenProducts binding={subject} />}
      {kind === "call" && (
        <WordBox required binding={subject} name="endpoint" label={t.endpoint} hint={t.endpointHint} />
      )}
      {kind === "assess" && <NamesBox binding={subject} name="evidence" label={t.evidence} options={texts} />}
      {fills && fields.length > 0 && (
        <ChoiceBox binding={known} name="field" label={t.fills} options={[["", t.aNewField], ...fields]} />
      )}
      {fills && !known.data && <NewFieldBoxes binding={field} needsLabel={kind !== "ask"} />}
      {mayEndAt(project, way, kind) && (
        <Checkbox key={kind} name="then-person" defaultChecked={!endsAt(project, way, kind)}>
          {t.thenPerson}
        </Checkbox>
      )}
    </FormDialog>
  );
}
