import { FilePlus, Import, LayoutTemplate, Sparkles } from "lucide-react";
import { useState } from "react";
import { connect, dataOf, ensureHandoff, MAIN, openProject, saveProject, startOf, toYaml } from "#edit";
import {
  api,
  Checkbox,
  Field,
  FormDialog,
  Loaded,
  languageName,
  Notice,
  Select,
  StoredInput,
  useLanguage,
  useStoredState,
  useTenant,
} from "../../kit/index.ts";
import { DescribeShop } from "../../model-drafts/describe-shop.tsx";
import { DiagramDialog } from "../code/diagram-dialog.tsx";
import type { Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useReplaceFlow } from "../draft/use-replace-flow.ts";
import { IconTile } from "../steps/kind-icon.tsx";
import { useEditorRoute } from "../use-route.ts";
import { useSamples, withoutSamples } from "./samples.ts";
import { useLaunchStrings } from "./strings.ts";
import { useSetUp } from "./use-set-up.ts";

const ICONS = { description: Sparkles, example: LayoutTemplate, diagram: Import, blank: FilePlus };
const LANGUAGES = ["es", "en", "pt"];

/** A flow that hands everyone to a person, so that it is sound before it has a question. */
function blankFlow(form: FormData): Sources {
  const [name, language, greeting] = ["name", "language", "greeting"].map((key) => String(form.get(key)).trim());
  const head = {
    [MAIN]: toYaml(dataOf({ format: 1, name, languages: [language], greeting: greeting || undefined, start: "-" })),
  };
  const before = openProject(head);
  const { project, id } = ensureHandoff(before, [MAIN]);
  return saveProject(head, before, connect(project, startOf(project), id)) as Sources;
}

/** A description takes a while to draft, so its form is still open after a reload. */
export const useIsDescribing = () => useStoredState("launch/describing", false);

/** The four ways to begin a flow. Each keeps the shop's products. */
export function Starters({ onBegun }: { onBegun?(): void }) {
  const t = useLaunchStrings();
  const reader = useLanguage();
  const { base, name: shop } = useTenant();
  const { sources } = useDraft();
  const replaceFlow = useReplaceFlow();
  const setUp = useSetUp();
  const [, go] = useEditorRoute();
  const [dialog, setDialog] = useState<keyof typeof ICONS>();
  const close = () => setDialog(undefined);
  const warning = sources[MAIN] && <Notice tone="warn">{t.replaces}</Notice>;

  const { names, own } = useSamples();
  const [isDescribing, setDescribing] = useIsDescribing();

  function review() {
    setDescribing(false);
    onBegun?.();
    go({ view: "launch", stage: "flow" });
  }
  /** A blank flow has nothing to review, so it opens on the canvas. */
  async function beginBlank(form: FormData) {
    await replaceFlow(blankFlow(form));
    go({ view: "flow" });
  }
  async function beginExample(form: FormData) {
    const name = encodeURIComponent(String(form.get("example")));
    const { sources: example } = await api<{ sources: Sources }>("GET", `${base}/examples/${name}`);
    await replaceFlow(own.length > 0 ? withoutSamples(example, [...names.keys()]) : example);
    review();
  }
  function choose(way: keyof typeof ICONS) {
    setDescribing(way === "description" && !isDescribing);
    setDialog(way);
  }

  return (
    <div className="stack">
      <div className="launch-choices">
        {(Object.keys(ICONS) as (keyof typeof ICONS)[]).map((each) => (
          <button
            key={each}
            type="button"
            data-begin={each}
            aria-expanded={each === "description" ? isDescribing : undefined}
            onClick={() => choose(each)}
          >
            <IconTile icon={ICONS[each]} tone="good" />
            <strong>{t.starters[each]}</strong>
            <span className="muted small">{t.starterHints[each]}</span>
          </button>
        ))}
      </div>
      {isDescribing && <DescribeShop onTaken={review} />}
      {dialog === "blank" && (
        <FormDialog storeAs="blank" title={t.starters.blank} submit={t.begin} onSubmit={beginBlank} onClose={close}>
          {warning}
          <Field label={t.name}>
            <StoredInput name="name" defaultValue={shop} required pattern=".*\S.*" maxLength={80} />
          </Field>
          <Field label={t.language}>
            <Select
              name="language"
              defaultValue={reader}
              options={LANGUAGES.map((tag) => [tag, languageName(tag, reader)])}
            />
          </Field>
          <Field label={t.greeting}>
            <StoredInput name="greeting" maxLength={500} />
          </Field>
        </FormDialog>
      )}
      {dialog === "example" && (
        <FormDialog title={t.starters.example} submit={t.begin} onSubmit={beginExample} onClose={close}>
          {warning}
          <Loaded query={setUp}>
            {({ examples }) =>
              examples.map(({ name, title, greeting }) => (
                <Checkbox key={name} type="radio" name="example" value={name} required>
                  <span>
                    <strong>{title}</strong> <span className="muted small">{greeting}</span>
                  </span>
                </Checkbox>
              ))
            }
          </Loaded>
        </FormDialog>
      )}
      {dialog === "diagram" && <DiagramDialog onDone={review} onClose={close} />}
    </div>
  );
}
