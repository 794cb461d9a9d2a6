import { TableProperties } from "lucide-react";
import type { ReactNode } from "react";
import { answeredAt, dataOf, fieldsOf, flagOf, getIn, nodesOf, type Part, signsOf, tableFileOf, textOf } from "#edit";
import type { StepKind } from "#protocol";
import { Button, type Option } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { hasOptions } from "../fields/new-field.tsx";
import { Options } from "../fields/options.tsx";
import type { Binding } from "../forms/binding.ts";
import { ChoiceBox, FlagBox, NamesBox, NumberBox, WordBox } from "../forms/boxes.tsx";
import { DurationBox } from "../forms/duration-box.tsx";
import { MessageBox } from "../forms/message-box.tsx";
import { useDeclaredFields, useFieldOptions, useNumberOptions, useSubjects } from "../forms/subjects.ts";
import { FieldGroup, TextBox } from "../forms/text-box.tsx";
import { useSignStrings } from "../signs/strings.ts";
import { useEditorRoute } from "../use-route.ts";
import { ChosenProducts } from "./chosen-products.tsx";
import { useStepStrings } from "./strings.ts";
import { AfterWaitBox } from "./time-boxes.tsx";

interface Props {
  node: Part;
  kind: StepKind;
  /** A control's binding and name, for a key of the node. */
  box(...keys: string[]): { binding: Binding; name: string };
}

type StepForm = (props: Props) => ReactNode;

const Ask: StepForm = ({ node, box }) => {
  const t = useStepStrings();
  const { project, words, at } = useEditing();
  const [, go] = useEditorRoute();
  const name = textOf(node.data.get("ask")) ?? "";
  const field = fieldsOf(project).get(name);
  const isUsual = !node.data.has("text") && field?.data.has("question");
  const binding = isUsual && field ? at(...field.path, "question") : box("text").binding;
  return (
    <>
      <TextBox required binding={binding} name="text" label={t.texts.ask} hint={isUsual && t.usualQuestion} />
      {field && hasOptions(field.data.get("type")) && <Options name={name} field={field} />}
      {field && (
        <Button
          className="step-link"
          variant="quiet"
          data-action="open-field"
          onClick={() => go({ view: "fields", field: name })}
        >
          {t.openField(words.field(name))}
        </Button>
      )}
    </>
  );
};

const AskMore: StepForm = (props) => {
  const t = useStepStrings();
  const options = useDeclaredFields();
  return (
    <>
      <HelpAndUnsure {...props} />
      <ChoiceBox {...props.box("ask")} label={t.fills} options={options} />
    </>
  );
};

const HelpAndUnsure: StepForm = ({ box }) => {
  const t = useStepStrings();
  const { project } = useEditing();
  const { binding, name } = box("unsure");
  const leads = nodesOf(project).has(textOf(binding.data) ?? "") || flagOf(binding.data) === undefined;
  return (
    <>
      <TextBox {...box("help")} label={t.help} hint={t.helpHint} />
      <FlagBox usual binding={leads ? { ...binding, data: undefined } : binding} name={name} label={t.unsure} />
    </>
  );
};

const TextOnly: StepForm = ({ kind, box }) => (
  <MessageBox required {...box(kind)} name="text" label={useStepStrings().texts[kind]} />
);

const YesOrNoMore: StepForm = (props) => (
  <>
    <HelpAndUnsure {...props} />
    <TextBox {...props.box("label")} label={useStepStrings().answerLabel} />
  </>
);

const SayMore: StepForm = ({ box }) => (
  <NamesBox {...box("report")} label={useStepStrings().report} options={useFieldOptions(undefined, true)} />
);

const Recommend: StepForm = ({ box }) => (
  <>
    <ChosenProducts binding={box("recommend").binding} />
    <MessageBox {...box("text")} label={useStepStrings().texts.recommend} />
  </>
);

const RecommendMore: StepForm = ({ box }) => {
  const t = useStepStrings();
  const { words, variantColumns } = useEditing();
  const numbers = useNumberOptions();
  const names = new Set([...useSubjects("products").names, ...variantColumns]);
  const others = [...names].flatMap((name): Option[] =>
    name === "size" ? [] : [[name, words.subject(name, "products")]],
  );
  const columns: Option[] = [["size", t.packSize], ...others];
  const { binding } = box("quantity");
  const field: Binding = {
    data: getIn(binding.data, ["field"]),
    set: (name) => binding.set(name && dataOf({ field: name, covers: getIn(binding.data, ["covers"]) ?? "size" })),
  };
  return (
    <>
      <ChoiceBox binding={field} name="quantity" label={t.quantity} options={[["", t.noQuantity], ...numbers]} />
      {binding.data && <ChoiceBox {...box("quantity", "covers")} label={t.covers} options={columns} />}
    </>
  );
};

const Handoff: StepForm = ({ box }) => {
  const t = useStepStrings();
  return (
    <>
      <TextBox {...box("label")} label={t.texts.handoff} />
      <TextBox {...box("text")} label={t.handoffText} />
      <FlagBox {...box("urgent")} label={t.urgent} />
      <NamesBox {...box("collect")} label={t.collect} options={useFieldOptions()} />
    </>
  );
};

const HandoffMore: StepForm = ({ box }) => {
  const t = useStepStrings();
  return <WordBox required {...box("handoff")} label={t.reason} hint={t.reasonHint} />;
};

const Approve: StepForm = ({ box }) => {
  const t = useStepStrings();
  const options = useFieldOptions(undefined, true);
  return (
    <>
      <TextBox {...box("text")} label={t.texts.approve} />
      <ChoiceBox {...box("approve")} label={t.fills} options={useFieldOptions((type) => type === "boolean")} />
      <NamesBox {...box("shows")} label={t.shows} options={options} />
      <NamesBox {...box("may_edit")} label={t.mayEdit} options={options} />
    </>
  );
};

const CallOrAssess: StepForm = ({ kind, box }) => {
  const t = useStepStrings();
  const options = useFieldOptions(undefined, true);
  const texts = useFieldOptions((type) => type === "text");
  return (
    <>
      <TextBox {...box("text")} label={t.texts[kind]} />
      {kind === "call" ? (
        <>
          <WordBox required {...box(kind, "endpoint")} label={t.endpoint} hint={t.endpointHint} />
          <NamesBox {...box(kind, "send")} label={t.send} options={options} />
        </>
      ) : (
        <NamesBox required {...box(kind, "evidence")} label={t.evidence} options={texts} />
      )}
      <NamesBox required {...box(kind, "into")} label={t.into} options={options} />
    </>
  );
};

const Identify: StepForm = ({ node, box }) => {
  const t = useStepStrings();
  const signs = useSignStrings();
  const { project, words } = useEditing();
  const [, go] = useEditorRoute();
  const file = tableFileOf(node.data);
  const table = signsOf(project.get(file ?? ""));
  return (
    <>
      <FieldGroup
        label={words.field(answeredAt(node.data) ?? "")}
        hint={signs.size(table.rows.size, table.signs.length)}
      >
        <div className="row">
          <Button icon={TableProperties} data-action="open-table" onClick={() => go({ view: "signs", table: file })}>
            {signs.open}
          </Button>
        </div>
      </FieldGroup>
      <TextBox {...box("text")} label={t.texts.identify} />
      <NumberBox {...box("at_most")} label={t.mostQuestions} hint={t.mostQuestionsHint} range={[1, 200]} />
    </>
  );
};

const IdentifyMore: StepForm = ({ box }) => {
  const t = useStepStrings();
  return <TextBox {...box("help")} label={t.help} hint={t.helpHint} />;
};

const Wait: StepForm = ({ node, box }) => {
  const t = useStepStrings();
  return (
    <>
      <DurationBox {...box("wait")} label={t.waitFor} hint={t.waitHint} />
      <MessageBox {...box("text")} label={t.texts.wait} />
      <AfterWaitBox id={String(node.path.at(-1))} />
    </>
  );
};

/** Each kind's controls. `More` is folded away. A step that `canEnd` a conversation may give it a result. */
export const FORMS: Record<StepKind, { Main?: StepForm; More?: StepForm; canEnd?: true }> = {
  ask: { Main: Ask, More: AskMore },
  confirm: { Main: TextOnly, More: YesOrNoMore },
  try: { Main: TextOnly, More: YesOrNoMore },
  say: { Main: TextOnly, More: SayMore, canEnd: true },
  recommend: { Main: Recommend, More: RecommendMore, canEnd: true },
  handoff: { Main: Handoff, More: HandoffMore },
  branch: {},
  approve: { Main: Approve },
  call: { Main: CallOrAssess },
  assess: { Main: CallOrAssess },
  identify: { Main: Identify, More: IdentifyMore },
  wait: { Main: Wait },
};
