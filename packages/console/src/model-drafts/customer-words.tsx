import useSWRImmutable from "swr/immutable";
import { getIn, isDict, isSigns, languagesOf, openProject, shownTextsOf, textOf } from "#edit";
import type { TableView } from "#protocol";
import type { Sources } from "../editor/draft/sources.ts";
import { projectOf } from "../editor/editing/editing.ts";
import { fileOf } from "../editor/tables/use-table.ts";
import { api, Loaded, useTenant } from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";

const FAQ_TEXT = /^(question|answer)(\.|$)/;

/** All that customers may read of these files, in every language. An FAQ is one text. */
async function wordsIn(base: string, sources: Sources): Promise<string[]> {
  const project = projectOf(sources) ?? openProject({});
  const file = fileOf("faq", sources);
  const sheet = { file, text: sources[file] ?? "", languages: languagesOf(project) };
  const { columns, rows } = await api<TableView>("POST", `${base}/draft/table`, sheet);
  const faqs = rows.map((cells) => cells.filter((cell, at) => cell && FAQ_TEXT.test(columns[at] ?? "")).join("\n"));
  const texts = shownTextsOf(project).map((path) => {
    const text = getIn(project, path);
    return (isDict(text) ? [...text.values()] : [text]).map(textOf).join("\n");
  });
  const tables = Object.entries(sources).flatMap(([name, text]) => (isSigns(name) ? text : []));
  return [...faqs, ...texts, ...tables].map((text) => text.trim());
}

/** The words that the model wrote for customers. A map shows few of them, and nobody approves what they have not seen. */
export function CustomerWords({ hash, before, after }: { hash: string | null; before: Sources; after: Sources }) {
  const t = useModelDraftStrings().forEditor;
  const { base } = useTenant();
  const written = useSWRImmutable([base, hash, "words"], async () => {
    // Files that were damaged before have nothing to leave out.
    const known = new Set(await wordsIn(base, before).catch(() => []));
    return [...new Set(await wordsIn(base, after))].filter((text) => text && !known.has(text));
  });
  return (
    <section className="stack tight" data-part="words">
      <h3>{t.words}</h3>
      <p className="muted small">{t.wordsHint}</p>
      <Loaded query={written}>
        {(texts) => (
          <ul className="drafts-list drafts-words">
            {texts.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        )}
      </Loaded>
    </section>
  );
}
