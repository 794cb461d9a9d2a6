import { Badge, Table, Time } from "../kit/index.ts";
import { useFlagWords, useReasonWords } from "../sessions/strings.ts";
import { useSession } from "./open-session.ts";
import { useStrings } from "./strings.ts";

const TONES = { pending: "warn", delivered: "good", failed: "danger" } as const;

export function Deliveries() {
  const [t, flagWords, reasonWords] = [useStrings(), useFlagWords(), useReasonWords()];
  return (
    <Table label={t.tabs.deliveries} head={t.deliveryHead}>
      {useSession().session.deliveries.map(({ event, state, attempts, outcome }) => (
        <tr key={event.id} data-delivery={state}>
          <td>
            <Time at={event.at} show="full" />
          </td>
          <td>{event.type === "handoff" ? reasonWords(event.reason) : flagWords(event.reason)}</td>
          <td>
            <Badge tone={TONES[state]}>{t.deliveryStates[state]}</Badge>
          </td>
          <td>{attempts}</td>
          <td>{outcome}</td>
        </tr>
      ))}
    </Table>
  );
}
