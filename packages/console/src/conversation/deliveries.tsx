import { outcomeInWords } from "#findings";
import type { Delivery, WebhookEvent } from "#protocol";
import { useHealthStrings } from "../health/strings.ts";
import { useFlagLabel, useReasonLabel } from "../inbox/strings.ts";
import { Badge, labelFor, TechnicalDetail, Time, useLanguage } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";

const TONES = { pending: "warn", delivered: "good", failed: "danger", withheld: "neutral" } as const;

export function Deliveries() {
  const t = useConversationStrings();
  const flagLabel = useFlagLabel();
  const reasonLabel = useReasonLabel();
  const mailCauses = useHealthStrings().mail;
  const aboutOf = ({ type, reason }: WebhookEvent) => {
    if (type === "handoff") return reasonLabel(reason);
    return type === "needs_human" ? flagLabel(reason) : t.deliveryTypes[type];
  };
  return (
    <ul className="plain-list stack deliveries" aria-label={t.tabs.deliveries}>
      {useSession().session.deliveries.map(({ event, channel, state, attempts, outcome, cause }) => (
        <li key={event.id} className="stack tight" data-delivery={state} data-channel={channel ?? "webhook"}>
          <div className="row">
            <strong>{t.channels[channel ?? "webhook"]}</strong>
            {aboutOf(event)}
            <Badge tone={TONES[state]}>{t.deliveryStates[state]}</Badge>
          </div>
          {cause && <p>{mailCauses[cause]}</p>}
          <p className="small muted">
            <Time at={event.at} show="full" /> · {t.attempts(attempts)}
          </p>
          {outcome && <Outcome outcome={outcome} channel={channel} state={state} />}
        </li>
      ))}
    </ul>
  );
}

function Outcome({ outcome, channel, state }: Pick<Delivery, "channel" | "state"> & { outcome: string }) {
  const t = useConversationStrings();
  const language = useLanguage();
  if (state === "withheld") return <p className="small muted">{labelFor(t.withheld, outcome)}</p>;
  // A mail's outcome is the mail server's own reply.
  if (channel) return <TechnicalDetail>{outcome}</TechnicalDetail>;
  return <p className="small muted">{t.lastAttempt(outcomeInWords(outcome, language))}</p>;
}
