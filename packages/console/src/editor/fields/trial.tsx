import { dictOf, fieldsOf, inputsOf, textOf, typeOf, valuesOf, withSources } from "#edit";
import type { PreviewTurn } from "#protocol";
import { ApiError, api, useErrorText, useLanguage, useRequest, useTenant } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useFindings } from "../editing/findings.ts";
import { child, useStoredBinding } from "../forms/binding.ts";
import { ChoiceBox, NumberBox } from "../forms/boxes.tsx";
import { FieldGroup } from "../forms/text-box.tsx";
import { useFieldStrings } from "./strings.ts";

/** Sample answers, and what the server computes from them, with each value on the way. */
export function Trial({ name }: { name: string }) {
  const t = useFieldStrings();
  const errorText = useErrorText();
  const language = useLanguage();
  const { base } = useTenant();
  const { sources } = useDraft();
  const { fresh } = useFindings();
  const { project, words } = useEditing();
  const samples = useStoredBinding("samples");
  const inputs = inputsOf(project, [name]).filter((field) => typeOf(project, field));
  const given = inputs.flatMap((field) => {
    const [text, type] = [textOf(dictOf(samples.data).get(field)), typeOf(project, field)];
    if (text === undefined) return [];
    return [[field, type === "number" ? Number(text) : type === "boolean" ? text === "true" : text]];
  });
  const answers = Object.fromEntries(given);
  const isComplete = given.length === inputs.length;
  // It waits for the check, which waits for a pause in typing.
  const { data, error } = useRequest(
    (signal) =>
      fresh
        ? api<PreviewTurn>("POST", `${base}/preview`, { sources, language, play: { facts: answers, path: [] } }, signal)
        : undefined,
    [base, sources, language, fresh, JSON.stringify(answers)],
  );

  function result() {
    if (error instanceof ApiError && error.code === "draft_cannot_run") return t.trialHints.errors;
    if (error instanceof ApiError && error.code === "invalid_answer" && language === "en") return error.message;
    if (error) return errorText(error);
    if (!data) return "…";
    const known = new Map(Object.entries(data.state.computed ?? {}));
    if (!known.has(name)) return isComplete ? t.trialHints.unknown : t.trialHints.answers;
    const steps = withSources(project, [name]).filter((each) => known.has(each));
    return steps.toReversed().map((each) => (
      <div key={each} data-computed={each} data-value={known.get(each)}>
        {words.field(each)}: <strong>{words.value(each, String(known.get(each)))}</strong>
      </div>
    ));
  }

  function controlFor(field: string) {
    const box = { binding: child(samples, field), name: field, label: words.field(field) };
    if (typeOf(project, field) !== "number") {
      const options = valuesOf(project, field).map((value) => [value, words.value(field, value)] as const);
      return <ChoiceBox key={field} {...box} options={[["", "…"], ...options]} />;
    }
    const bounds = ["min", "max"].map((key) => textOf(fieldsOf(project).get(field)?.data.get(key)));
    const range = bounds.every(Boolean) && bounds.map((bound) => words.value(field, bound ?? "")).join(" – ");
    return <NumberBox key={field} {...box} hint={range || words.unit(field)} />;
  }

  return (
    <FieldGroup label={t.trial} name="trial">
      <div className="form-pair">{inputs.map(controlFor)}</div>
      <div role="status" className="form-result">
        {result()}
      </div>
    </FieldGroup>
  );
}
