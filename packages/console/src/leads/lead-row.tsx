import { Link } from "wouter";
import type { Lead } from "#protocol";
import { useChannelStrings } from "../channels/strings.ts";
import { Badge, Time, useTenant } from "../kit/index.ts";
import { useLeadStrings } from "./strings.ts";

export function LeadRow({ lead }: { lead: Lead }) {
  const t = useLeadStrings();
  const { home } = useTenant();
  const { names } = useChannelStrings();
  const { session_id, at, contact, channel, channel_phone, reason_label, answers, advised, attended } = lead;
  const details = channel_phone
    ? [...contact, { field: "", label: names[channel], text: channel_phone, format: "phone" }]
    : contact;
  const products = advised.map(({ name, withdrawn }) => (withdrawn ? `${name} (${t.withdrawn})` : name));
  return (
    <li data-lead={session_id}>
      <dl>
        {details.map((detail) => (
          <div key={detail.field}>
            <dt className="small muted">{detail.label}</dt>
            <dd>
              <Detail {...detail} />
            </dd>
          </div>
        ))}
      </dl>
      <div>
        <strong>{reason_label}</strong>
        {answers.length > 0 && <p className="small muted">{answers.join(" · ")}</p>}
        {products.length > 0 && (
          <p className="small">
            {t.advised}: {products.join(", ")}
          </p>
        )}
      </div>
      <div>
        <Badge tone={attended ? "good" : "warn"} data-attended={Boolean(attended)}>
          {attended ? t.attended(attended.by) : t.unattended}
        </Badge>
        <span className="small muted">
          <Time at={at} show="full" />
        </span>
        <Link className="small" href={`${home}/sessions/${session_id}`}>
          {t.open}
        </Link>
      </div>
    </li>
  );
}

/** A phone or an address is a link. It is escaped, so that no text of a customer's adds a recipient or a subject. */
function Detail({ text, format }: Lead["contact"][number]) {
  const words = <bdi>{text}</bdi>;
  if (format === "phone") return <a href={`tel:${text.replace(/[^\d+]/g, "")}`}>{words}</a>;
  if (format === "email") return <a href={`mailto:${encodeURIComponent(text).replace("%40", "@")}`}>{words}</a>;
  return words;
}
