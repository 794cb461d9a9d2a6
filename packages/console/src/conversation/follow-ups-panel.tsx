import { BellRing } from "lucide-react";
import { Badge, Panel, Time } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";

/** What the conversation waits for, until when, and whether the customer will be reminded. */
export function FollowUpsPanel() {
  const words = useConversationStrings().followUps;
  const { follow_ups } = useSession().session;
  if (follow_ups.length === 0) return null;
  return (
    <Panel title={words.title} data-panel="follow-ups">
      <ul className="plain-list stack">
        {follow_ups.map(({ kind, node, label, due, is_due, reminder }) => (
          <li key={`${node} ${due}`} data-follow-up={kind} data-due={is_due} data-reminder={reminder}>
            <p dir="auto">{words.kinds[kind](label)}</p>
            <p className="row small muted">
              <span>
                {is_due ? words.since : words.from} <Time at={due} show="full" />
              </span>
              {reminder ? (
                <Badge tone="info">
                  <BellRing />
                  {words.reminder}
                </Badge>
              ) : (
                !is_due && <Badge>{words.noReminder}</Badge>
              )}
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
