import type { WebhookEvent } from "#protocol";
import { useHealthStrings } from "../health/strings.ts";
import { useFlagLabel, useReasonLabel } from "../inbox/strings.ts";
import { Badge, Time } from "../kit/index.ts";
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
            {outcome && (
              <>
                {" · "}
                <code>{outcome}</code>
              </>
            )}
          </p>
        </li>
      ))}
    </ul>
  );
}
