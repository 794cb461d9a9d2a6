import "./conversation.css";
import { useEffect } from "react";
import type { SessionDetail } from "#protocol";
import { ChannelBadge } from "../channels/channel-controls.tsx";
import { FlagBadges, GeneratedBadge, InboxBadges, mayBeEmergency, ResolutionBadges } from "../inbox/badges.tsx";
import {
  api,
  forgetConversation,
  Loaded,
  Notice,
  Page,
  Time,
  useApi,
  useLanguage,
  useTenant,
  withQuery,
} from "../kit/index.ts";
import { ApprovalPanel } from "./approval/approval-panel.tsx";
import { ReportPanel } from "./approval/report-panel.tsx";
import { ConversationActions } from "./conversation-actions.tsx";
import { EraseButton } from "./erase-button.tsx";
import { ContactPanel, FactsPanel, ProblemPanels, ResultBadge } from "./fact-panels.tsx";
import { FollowUpsPanel } from "./follow-ups-panel.tsx";
import { IdentifiedPanel } from "./identified-panel.tsx";
import { OpenSession } from "./open-session.ts";
import { RecordPanel } from "./record-panel.tsx";
import { ReviewsPanel } from "./reviews-panel.tsx";
import { useConversationStrings } from "./strings.ts";
import { TranscriptPanel } from "./transcript-panel.tsx";
import { Undelivered } from "./undelivered.tsx";

export function ConversationPage({ id }: { id: string }) {
  const t = useConversationStrings();
  const { tenant, base } = useTenant();
  const path = `${base}/sessions/${encodeURIComponent(id)}`;
  const query = useApi<SessionDetail>(withQuery(path, { language: useLanguage() }), {
    refreshInterval: (latest) => (latest?.status === "with_staff" ? 1_500 : 3_000),
    keepPreviousData: true,
  });
  // What someone else has erased must not stay on this screen.
  const session = query.error?.status === 404 ? undefined : query.data;
  const isErased = query.error?.code === "not_found";
  useEffect(() => {
    if (isErased) forgetConversation(tenant, id);
  }, [isErased, tenant, id]);
  const unreadTo = session?.unread ? session.turn : undefined;
  useEffect(() => {
    // In a tab that is in the background, nobody has read it.
    const mark = () => {
      if (unreadTo !== undefined && !document.hidden) api("POST", `${path}/seen`, { turn: unreadTo }).catch(() => {});
    };
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [path, unreadTo]);

  return (
    <OpenSession value={session ? { session, path, refresh: query.mutate } : null}>
      <Page
        title={t.title}
        help={helpFor(session)}
        lead={session && <SessionBadges session={session} />}
        actions={session ? <ConversationActions /> : query.error?.status === 500 && <EraseButton path={path} />}
      >
        <Loaded query={{ ...query, data: session }}>
          {({ status, needs_human, urgent, flags }) => (
            <>
              {mayBeEmergency({ urgent, flags }) && (
                <Notice tone="danger" data-unheard>
                  {t.unheard}
                </Notice>
              )}
              <Undelivered />
              <ApprovalPanel />
              <div className="session" data-session={id} data-status={status} data-needs-human={needs_human}>
                <TranscriptPanel />
                <div className="stack session-side">
                  <ReportPanel />
                  <ContactPanel />
                  <IdentifiedPanel />
                  <FollowUpsPanel />
                  <FactsPanel />
                  <ProblemPanels />
                  <ReviewsPanel />
                </div>
                <RecordPanel />
              </div>
            </>
          )}
        </Loaded>
      </Page>
    </OpenSession>
  );
}

function SessionBadges({ session }: { session: SessionDetail }) {
  return (
    <div className="row session-badges">
      <Time at={session.created_at} show="full" />
      <ChannelBadge channel={session.channel} />
      <ResolutionBadges {...session} />
      <ResultBadge result={session.state.result} />
      <InboxBadges session={session} />
      <FlagBadges session={session} />
      {session.generated && <GeneratedBadge />}
    </div>
  );
}

function helpFor(session: SessionDetail | undefined): string {
  if (session?.urgent || session?.flags.includes("possible_emergency")) return "emergency";
  return session?.approval ? "approve" : "answer";
}
