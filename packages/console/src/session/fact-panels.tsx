import type { SummaryItem } from "#protocol";
import { Panel } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useStrings } from "./strings.ts";

export function ContactPanel() {
  const t = useStrings();
  const { contact, needs_human } = useSession().session;
  if (contact.length === 0 && !needs_human) return null;
  return (
    <Panel title={t.contact} data-panel="contact">
      <Facts items={contact} none={t.noContact} />
    </Panel>
  );
}

export function FactsPanel() {
  const t = useStrings();
  const { summary, contact } = useSession().session;
  const rest = summary.filter(({ field }) => !contact.some((item) => item.field === field));
  return (
    <Panel title={t.facts} data-panel="facts">
      <Facts items={rest} none={t.noFacts} />
    </Panel>
  );
}

function Facts({ items, none }: { items: readonly SummaryItem[]; none: string }) {
  if (items.length === 0) return <p className="muted">{none}</p>;
  return (
    <dl className="facts">
      {items.map((item) => (
        <div key={item.field} data-field={item.field}>
          <dt className="muted">{item.label}</dt>
          <dd dir="auto">{addressOf(item) ? <a href={addressOf(item)}>{item.text}</a> : clipped(item.text)}</dd>
        </div>
      ))}
    </dl>
  );
}

const LONGEST = 160;

/** A pasted document is whole in the transcript. */
const clipped = (text: string) =>
  text.length > LONGEST ? `${[...text.slice(0, 2 * LONGEST)].slice(0, LONGEST).join("")}…` : text;

/** Encoded, so that an address cannot bring a subject or more recipients along. */
function addressOf({ format, value }: SummaryItem): string | undefined {
  if (value === "unsure") return undefined;
  if (format === "email") return `mailto:${String(value).split("@").map(encodeURIComponent).join("@")}`;
  if (format === "phone") return `tel:${String(value).replace(/[^\d+]/g, "")}`;
}
