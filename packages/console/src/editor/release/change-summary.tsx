import { useMemo } from "react";
import {
  consequencesOf,
  dictOf,
  flowFilesOf,
  getIn,
  isSigns,
  isTests,
  namesOf,
  type Project,
  rulesOf,
  same,
} from "#edit";
import { Badge } from "../../kit/index.ts";
import { changesFrom, type Sources } from "../draft/sources.ts";
import { projectOf, useEditing } from "../editing/editing.ts";
import { useEditingStrings } from "../editing/strings.ts";
import { useContentWords } from "../editing/use-content-words.ts";
import { useProducts } from "../editing/use-products.ts";
import { useReleaseStrings } from "./strings.ts";

const MAX = 12;
const TONES = { added: "good", changed: "info", removed: "danger" } as const;

type Line = readonly [fate: keyof typeof TONES, text: string, kind?: "file"];

/** The `never_together` rules by their products, whatever their order. */
const keptApartIn = (project: Project) =>
  new Map(
    rulesOf(project)
      .filter(({ data }) => data.has("never_together"))
      .map(({ data }) => [JSON.stringify(namesOf(data.get("never_together")).toSorted()), data]),
  );

const otherRulesIn = (project: Project) =>
  rulesOf(project).flatMap(({ data }) => (data.has("never_together") ? [] : [data]));

export function ChangeSummary({ before, after }: { before: Sources; after: Sources }) {
  const t = useReleaseStrings().summary;
  const { parts, more } = useEditingStrings();
  const { wordsOf, words: own, languages, products } = useEditing();
  // `after` may be a colleague's publication, with products that this draft lacks.
  const later = useProducts(after, languages).products;
  const { placeOf } = useContentWords();
  const lines = useMemo((): Line[] => {
    const known = new Map([...products, ...later]);
    const [old, now] = [projectOf(before), projectOf(after)];
    const files = Object.keys(changesFrom(before, after));
    function whole(file: string): Line {
      if (!(file in before)) return ["added", file, "file"];
      return [file in after ? "changed" : "removed", file, "file"];
    }
    if (!old || !now) return files.map(whole);
    const named = [
      ...consequencesOf(now, old).flatMap((each) =>
        each.fate === "removed" ? { ...each, fate: "added" as const } : [],
      ),
      ...consequencesOf(old, now),
    ].flatMap(({ kind, name, fate }): Line[] => {
      const words = wordsOf(fate === "removed" ? old : now, known);
      return fate === "cut_off" ? [] : [[fate, `${parts[kind]}: ${words.part(kind, name)}`]];
    });
    const flowFiles = [...flowFilesOf(old), ...flowFilesOf(now)];
    const keys = flowFiles.flatMap((file) =>
      [...dictOf(old.get(file)).keys(), ...dictOf(now.get(file)).keys()].filter(
        (key) =>
          !["nodes", "fields", "computed", "safety"].includes(key) &&
          !same(getIn(old, [file, key]), getIn(now, [file, key])),
      ),
    );
    const sections = new Set(keys.map((key) => t.sections[key === "guards" ? key : "rest"]));
    if (!same(otherRulesIn(old), otherRulesIn(now))) sections.add(t.sections.safety);
    const [wasApart, isApart] = [keptApartIn(old), keptApartIn(now)];
    const apart = [...new Map([...wasApart, ...isApart])].flatMap(([key, rule]): Line[] => {
      if (same(wasApart.get(key), isApart.get(key))) return [];
      const fate = !wasApart.has(key) ? "added" : isApart.has(key) ? "changed" : "removed";
      return [[fate, t.neverTogether(wordsOf(now, known).products(rule))]];
    });
    // A table that can be read is told by its rows.
    const isTold = (file: string) => isSigns(file) && (now.has(file) || (old.has(file) && !(file in after)));
    const others = files.filter((file) => !flowFiles.includes(file) && !isTests(file) && !isTold(file));
    return [...[...sections].map((text): Line => ["changed", text]), ...apart, ...others.map(whole), ...named];
  }, [before, after, wordsOf, products, later, parts, t]);

  return (
    <ul className="plain-list stack tight" data-part="summary">
      {lines.slice(0, MAX).map(([fate, text, kind], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two steps may have the same words
        <li key={at} data-fate={fate}>
          <Badge tone={TONES[fate]}>{t.fates[fate]}</Badge> {kind === "file" ? placeOf(own, [text]) : text}
        </li>
      ))}
      {lines.length > MAX && <li className="muted">{more(lines.length - MAX)}</li>}
    </ul>
  );
}
