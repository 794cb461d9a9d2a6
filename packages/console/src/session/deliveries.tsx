import type { WebhookEvent } from "#protocol";
import { Badge, Table, Time } from "../kit/index.ts";
import { useFlagWords, useStrings as useListStrings, useReasonWords } from "../sessions/strings.ts";
import { useSession } from "./open-session.ts";
import { useStrings } from "./strings.ts";

const TONES = { pending: "warn", delivered: "good", failed: "danger" } as const;

export function Deliveries() {
  const [t, flagWords, reasonWords] = [useStrings(), useFlagWords(), useReasonWords()];
  const { mailCauses } = useListStrings();
  const aboutOf = ({ type, reason }: WebhookEvent) => {
    if (type === "handoff") return reasonWords(reason);
    return type === "needs_human" ? flagWords(reason) : t.deliveryTypes[type];
  };
  return (
    <Table label={t.tabs.deliveries} head={t.deliveryHead}>
      {useSession().session.deliveries.map(
        ({ event, channel = "webhook" as const, state, attempts, outcome, cause }) => (
          <tr key={event.id} data-delivery={state} data-channel={channel}>
            <td>
              <Time at={event.at} show="full" />
            </td>
            <td>{t.channels[channel]}</td>
            <td>{aboutOf(event)}</td>
            <td>
              <Badge tone={TONES[state]}>{t.deliveryStates[state]}</Badge>
            </td>
            <td>{attempts}</td>
            <td>
              {cause && mailCauses[cause]} <code className="small">{outcome}</code>
            </td>
          </tr>
        ),
      )}
    </Table>
  );
}
