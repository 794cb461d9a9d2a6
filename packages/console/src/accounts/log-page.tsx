import "./accounts.css";
import { ScrollText } from "lucide-react";
import { Link } from "wouter";
import type { LogEntry } from "#protocol";
import { Empty, Loaded, labelFor, Page, Panel, Table, Time, usePaged, useTenant } from "../kit/index.ts";
import { useDetailWords } from "./log-words.ts";
import { useAccountStrings } from "./strings.ts";

/** The actions whose target is a conversation that may still exist. */
const ON_A_SESSION = [
  "takeOver",
  "reply",
  "replyWithPhoto",
  "assign",
  "addNote",
  "resend",
  "handBack",
  "resolve",
  "reviewSession",
  "proposeTest",
  "exportSession",
];

export function LogPage() {
  const t = useAccountStrings();
  const log = usePaged<LogEntry>(`${useTenant().base}/log`, {});
  return (
    <Page title={t.log} help="accounts" lead={t.logLead}>
      <Panel flush className="log">
        <Loaded query={log}>
          {(entries) =>
            entries.length === 0 ? (
              <Empty icon={ScrollText} title={t.logEmpty} />
            ) : (
              <Table label={t.log} head={t.logHead}>
                {entries.map((entry, at) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: entries have no id, and rows hold no state
                  <Entry key={at} entry={entry} />
                ))}
              </Table>
            )
          }
        </Loaded>
        {log.more}
      </Panel>
    </Page>
  );
}

function Entry({ entry: { at, by, action, target, detail } }: { entry: LogEntry }) {
  const t = useAccountStrings();
  const detailWords = useDetailWords();
  const { home } = useTenant();
  const isOnlyChecked = action === "publishVersion" && ["dry_run", "refused"].includes(String(detail.status));
  return (
    <tr data-logged={action} data-by={by}>
      <td className="muted">
        <Time at={at} show="full" />
      </td>
      <td>
        <strong>{t.who(by)}</strong>
      </td>
      <td>{isOnlyChecked ? t.checkedVersion : labelFor(t.actions, action)}</td>
      <td>
        <code>
          {target && ON_A_SESSION.includes(action) ? <Link href={`${home}/sessions/${target}`}>{target}</Link> : target}
        </code>
        <p className="small muted">{detailWords(detail)}</p>
      </td>
    </tr>
  );
}
