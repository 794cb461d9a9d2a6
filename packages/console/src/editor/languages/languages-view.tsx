import { Languages, X } from "lucide-react";
import { useMemo, useState } from "react";
import { getIn, MAIN, type Path, shownIn, shownTextsOf, textIn } from "#edit";
import { Badge, Checkbox, Empty, languageName, RemoveButton, useLanguage, useListSearch } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { LockableForm } from "../editing/locked.tsx";
import { useEditingStrings } from "../editing/strings.ts";
import { ValueSelect } from "../forms/boxes.tsx";
import { Translations } from "../forms/text-box.tsx";
import { useEditorStrings } from "../strings.ts";
import { useLanguagesStrings } from "./strings.ts";

/** Stock phrases come in the first three. The YAML takes any tag. */
const OFFERED = "es en pt fr it de ca gl eu gn qu nl pl ru uk ar he tr hi zh ja ko".split(" ");

export function LanguagesView() {
  const t = useLanguagesStrings();
  const editor = useEditorStrings();
  const { parts } = useEditingStrings();
  const reader = useLanguage();
  const { project, languages, words, locked, at } = useEditing();
  /** Fixed when the filter is ticked, so that a row does not vanish at its first letter. */
  const [only, setOnly] = useState<ReadonlySet<string>>();
  const all = useMemo(() => shownTextsOf(project), [project]);
  const lacking = (language: string) => all.filter((path) => !textIn(getIn(project, path), languages, language));
  const paths = only ? all.filter((path) => only.has(path.join("/"))) : all;
  function ownerOf([, section, name]: Path): string {
    if (section === "nodes") return `${parts.node}: ${words.step(String(name))}`;
    if (section === "computed") return `${parts.computed}: ${words.field(String(name))}`;
    return section === "fields" ? `${parts.field}: ${words.field(String(name))}` : t.chat;
  }
  const { shown, box, pager } = useListSearch(
    paths,
    paths.map((path) => languages.map((language) => shownIn(getIn(project, path), language)).join("\n")),
  );
  const list = at(MAIN, "languages");

  return (
    <section className="panel editor-pane" aria-label={editor.languages}>
      <fieldset className="row editor-bar form" disabled={locked}>
        {languages.map((language, place) => (
          <span key={language} className="form-chip" data-language={language}>
            {languageName(language, reader)}
            {lacking(language).length > 0 && <Badge tone="warn">{t.missing(lacking(language).length)}</Badge>}
            {place > 0 && (
              <RemoveButton
                icon={X}
                label={`${editor.remove} ${languageName(language, reader)}`}
                onRemove={() => list.set(languages.toSpliced(place, 1))}
              />
            )}
          </span>
        ))}
        <ValueSelect
          name="language"
          aria-label={t.add}
          value=""
          options={[
            ["", t.add],
            ...OFFERED.filter((tag) => !languages.includes(tag)).map(
              (tag) => [tag, languageName(tag, reader)] as const,
            ),
          ]}
          onPick={(tag) => list.set([...languages, tag])}
        />
      </fieldset>
      <div className="row spread editor-bar">
        {box}
        <Checkbox
          name="missing"
          onCheck={(on) => setOnly(on ? new Set(languages.flatMap(lacking).map((path) => path.join("/"))) : undefined)}
        >
          {t.onlyMissing}
        </Checkbox>
      </div>
      {shown.length === 0 ? (
        <Empty icon={Languages} title={t.none} />
      ) : (
        <LockableForm>
          {shown.map((path, place, page) => (
            <div key={path.join("/")} className="stack tight" data-text={path.slice(1).join("/")}>
              {ownerOf(path) !== ownerOf(page[place - 1] ?? ["", "nodes", ""]) && (
                <h3 className="form-owner">{ownerOf(path)}</h3>
              )}
              <Translations required binding={at(...path)} label={words.text(getIn(project, path)).slice(0, 60)} />
            </div>
          ))}
        </LockableForm>
      )}
      <div className="row spread editor-foot">
        <span className="muted small">{t.elsewhere}</span>
        {pager}
      </div>
    </section>
  );
}
