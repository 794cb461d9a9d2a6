import { getIn, nodesOf } from "#edit";
import { useConversationStrings } from "../../conversation/strings.ts";
import { useReasonLabel } from "../../inbox/strings.ts";
import { labelFor, languageName, useLanguage } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useReleaseStrings } from "./strings.ts";

/** A reason for a hand-off, by the draft's label for it, else by the live flow's or Senda's own. */
export function useDraftReasonLabel() {
  const { project, words } = useEditing();
  const reasonLabel = useReasonLabel();
  return (reason: string) => {
    const [, step] = [...nodesOf(project)].find(([, { data }]) => data.get("handoff") === reason) ?? [];
    return words.text(getIn(step?.data, ["label"])) || reasonLabel(reason);
  };
}

/** Returns a function that words what a test expects or finds under a key of `expect`. */
export function useExpectationWords() {
  const t = useReleaseStrings().outdated;
  const { routes } = useConversationStrings();
  const reader = useLanguage();
  const { words } = useEditing();
  const reasonLabel = useDraftReasonLabel();

  function describe(key: string, value: unknown): string {
    if (value === null || value === undefined) return t.nothing;
    if (Array.isArray(value))
      return value.map((item) => describe(key, item)).join(key === "path" ? " → " : ", ") || t.nothing;
    if (typeof value === "object") {
      const describeEntry = key === "packs" ? describePacks : describeFact;
      return Object.entries(value).map(describeEntry).join("; ") || t.nothing;
    }
    const id = String(value);
    if (key === "current_node" || key === "path") return words.step(id);
    if (key === "product_ids") return words.product(id);
    if (key === "handoff_reason") return reasonLabel(id);
    if (key === "language") return languageName(id, reader);
    return labelFor(key === "route" ? routes : t.values, id);
  }
  const describeFact = ([field, fact]: [string, unknown]) =>
    `${words.field(field)}: ${fact === null ? t.nothing : words.values(field, fact)}`;
  function describePacks([id, packs]: [string, unknown]): string {
    const byVariant = Object.entries(packs ?? {}).map(([variant, count]) => `${count} × ${variant}`);
    return `${words.product(id)}: ${byVariant.join(" + ") || (packs ?? t.nothing)}`;
  }
  return describe;
}
