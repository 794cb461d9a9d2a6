import "./inbox.css";
import { CheckCheck, Download, MessagesSquare, SearchX } from "lucide-react";
import type { SessionItem } from "#protocol";
import { useHealth } from "../health/use-health.ts";
import {
  Button,
  download,
  Empty,
  Loaded,
  Loading,
  Page,
  Panel,
  Table,
  useAction,
  usePaged,
  useTenant,
  withQuery,
} from "../kit/index.ts";
import { Filters, useFilter } from "./filters.tsx";
import { NotificationsSwitch } from "./notifications.tsx";
import { SessionRow } from "./session-row.tsx";
import { useInboxStrings } from "./strings.ts";

export const InboxPage = () => <List inbox />;
export const SessionsPage = () => <List inbox={false} />;

function List({ inbox }: { inbox: boolean }) {
  const t = useInboxStrings();
  const { base, tenant, me } = useTenant();
  const { whose, ...filter } = useFilter().filter;
  const own: Record<string, Record<string, string>> = { mine: { assignee: me }, for_me: { waits_for: me } };
  const view = own[whose] ?? { inbox: whose || "open" };
  const query = { ...filter, ...(inbox && view) };
  const list = usePaged<SessionItem>(`${base}/sessions`, query, { refreshInterval: 3_000, keepPreviousData: true });
  const csv = useAction(() => download(withQuery(`${base}/export`, { ...query, format: "csv" }), `${tenant}.csv`));
  const title = inbox ? t.inbox : t.sessions;
  // A conversation that moves up between two fetches can be in both.
  const sessions = [...new Map(list.data?.map((item) => [item.session_id, item])).values()];

  return (
    <Page
      title={title}
      help={inbox ? "answer" : "conversations"}
      lead={inbox ? t.inboxLead : t.sessionsLead}
      actions={
        <>
          {inbox && <NotificationsSwitch />}
          <Button
            icon={Download}
            data-action="export"
            busy={csv.busy}
            disabled={sessions.length === 0}
            onClick={csv.run}
          >
            {t.exportCsv}
          </Button>
        </>
      }
    >
      <Filters inbox={inbox} nodes={sessions.map((item) => item.current_node)} />
      <Panel flush>
        <Loaded query={list}>
          {() =>
            sessions.length === 0 ? (
              <NoSessions inbox={inbox} />
            ) : (
              <Table label={title} head={t.head}>
                {sessions.map((session) => (
                  <SessionRow key={session.session_id} session={session} />
                ))}
              </Table>
            )
          }
        </Loaded>
        {list.more}
      </Panel>
    </Page>
  );
}

function NoSessions({ inbox }: { inbox: boolean }) {
  const t = useInboxStrings();
  const { tenant } = useTenant();
  const { filtered } = useFilter();
  const index = useHealth().data?.index ?? "ok";
  // While the index is behind, an empty list does not mean that nobody is waiting.
  if (index !== "ok") return <Loading />;
  if (filtered || inbox) {
    return (
      <Empty icon={filtered ? SearchX : CheckCheck} title={filtered ? t.noMatch : t.inboxEmpty}>
        {filtered ? t.noMatchHint : t.inboxEmptyHint}
      </Empty>
    );
  }
  return (
    <Empty icon={MessagesSquare} title={t.sessionsEmpty}>
      <a href={`/chat/${tenant}`} target="_blank" rel="noreferrer">
        {t.openChat}
      </a>{" "}
      {t.orDemo} <code className="nowrap">senda demo {tenant}</code>
    </Empty>
  );
}
