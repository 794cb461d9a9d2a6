import type { DraftRemark } from "#protocol";
import { findingText, useLanguage } from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";

/** What a draft left out, and what it assumed. */
export function Remarks({ remarks }: { remarks: readonly DraftRemark[] }) {
  const t = useModelDraftStrings();
  const language = useLanguage();
  return (["left_out", "assumed"] as const).map((kind) => {
    const texts = remarks
      .filter((remark) => remark.kind === kind)
      .map(({ message, code = "", params = {} }) => findingText({ message, code, params }, language));
    if (texts.length === 0) return null;
    return (
      <section key={kind} className="stack tight" data-part={kind}>
        <h3>{t.remarks[kind]}</h3>
        <ul className="drafts-list">
          {[...new Set(texts)].map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </section>
    );
  });
}
