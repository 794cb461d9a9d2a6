import type { Identified } from "#protocol";
import { shareInWords } from "#text";
import { Badge, Panel, type Tone, useLanguage } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";

const TONES: Record<Identified["status"], Tone> = { identified: "good", unsure: "warn", unfinished: "neutral" };

export function IdentifiedPanel() {
  const t = useConversationStrings();
  const { identified } = useSession().session;
  if (identified.length === 0) return null;
  return (
    <Panel title={t.identified.title} data-panel="identified">
      <div className="stack">
        <Candidates tables={identified} />
      </div>
    </Panel>
  );
}

/** For each table, its leader and runners-up. */
export function Candidates({ tables }: { tables: readonly Identified[] }) {
  const words = useConversationStrings().identified;
  const language = useLanguage();
  return tables.map(({ node, label, status, candidates }) => (
    <div key={node} className="stack tight" data-table={node} data-table-status={status}>
      <div className="row spread">
        <span className="muted">{label}</span>
        <Badge tone={TONES[status]}>{words.statuses[status]}</Badge>
      </div>
      {candidates.length === 0 && <p className="muted">{words.level}</p>}
      <ol className="plain-list candidates">
        {candidates.map(({ value, label, share }) => (
          <li key={value} data-candidate={value}>
            <span dir="auto">{label}</span>
            <span className="nowrap">{shareInWords(share, language)}</span>
            <span aria-hidden style={{ width: `${100 * share}%` }} />
          </li>
        ))}
      </ol>
    </div>
  ));
}
