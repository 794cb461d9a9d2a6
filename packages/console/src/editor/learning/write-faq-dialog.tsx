import { Fragment } from "react";
import type { AddedFaq, NewFaq, UnansweredGroup } from "#protocol";
import {
  api,
  Checkbox,
  Field,
  FormDialog,
  languageName,
  StoredInput,
  toast,
  useLanguage,
  useTenant,
} from "../../kit/index.ts";
import { useUnansweredStrings } from "../../unanswered/strings.ts";
import type { DraftStore } from "../draft/draft-store.ts";
import { EXAMPLES } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { useEditorRoute } from "../use-route.ts";

const MOST_EXAMPLES = 20;
const FILES = ["faq.yaml", "faq.csv", EXAMPLES];

/** By its first question, since the group may change while the form is open. */
const boxOf = ({ asked }: UnansweredGroup["wordings"][number]) => `example.${asked.at(-1)?.id}`;

async function addFaq(store: DraftStore, base: string, faq: Omit<NewFaq, "sources">): Promise<void> {
  const sent = store.current().sources;
  const sources = Object.fromEntries(FILES.map((name) => [name, sent[name]]));
  const { changes } = await api<AddedFaq>("POST", `${base}/draft/faq`, { sources, ...faq });
  // Another tab may have changed them meanwhile.
  if (FILES.some((name) => store.current().sources[name] !== sent[name])) return addFaq(store, base, faq);
  store.change(changes);
}

/**
 * Staff word the question, since no erasure changes it or the id that is made from it. `name` is what the form's unsent
 * text is stored under.
 */
export function WriteFaqDialog({ group, name }: { group: UnansweredGroup; name: string }) {
  const t = useUnansweredStrings();
  const own = useLanguage();
  const { base } = useTenant();
  const { store } = useDraft();
  const { languages } = useEditing();
  const [, go] = useEditorRoute();
  const wordings = group.wordings.slice(0, MOST_EXAMPLES);
  const labelIn = (label: string, language: string) =>
    languages.length > 1 ? `${label} · ${languageName(language, own)}` : label;

  async function add(form: FormData) {
    const textsOf = (part: string) =>
      Object.fromEntries(languages.map((tag) => [tag, String(form.get(`${part}.${tag}`))]));
    const question = textsOf("question");
    if (Object.values(question).every((text) => text.trim() === "")) throw new Error(t.noQuestion);
    const examples = wordings
      .filter((wording) => form.has(boxOf(wording)))
      .map(({ text, asked }) => ({ text, session_id: asked[0]?.session_id ?? "" }));
    await addFaq(store, base, { languages: [...languages], question, answer: textsOf("answer"), examples });
    toast(t.added);
  }

  return (
    <FormDialog
      title={t.write}
      submit={t.add}
      storeAs={`faq/${name}`}
      onSubmit={add}
      onClose={() => go({ view: "learning" })}
    >
      {languages.map((language, at) => (
        <Fragment key={language}>
          <Field label={labelIn(t.question, language)} hint={at === 0 && t.questionHint}>
            <StoredInput name={`question.${language}`} autoComplete="off" />
          </Field>
          <Field label={labelIn(t.answer, language)}>
            <StoredInput name={`answer.${language}`} rows={3} />
          </Field>
        </Fragment>
      ))}
      <fieldset className="stack tight unanswered-examples">
        <legend>{t.examples}</legend>
        <p className="small muted">{t.examplesHint}</p>
        {wordings.map((wording) => (
          <Checkbox key={wording.text} name={boxOf(wording)} defaultChecked>
            <bdi>{wording.text}</bdi>
          </Checkbox>
        ))}
      </fieldset>
    </FormDialog>
  );
}
