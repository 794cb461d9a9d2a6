import { overviewOf, Refusal, readReviews, readSeen, standingOf } from "#conversation";
import type { Context, Flow, Version } from "#engine";
import { withLiveSensitivity } from "#privacy";
import type { Review, Seen, StoredTurn, Thread } from "#protocol";
import { type Moment, type Session, standingAt } from "#store";
import type { AdminPorts } from "../ports.ts";
import type { Scope } from "../route.ts";
import { momentOf } from "./moment-of.ts";

export interface OpenedSession {
  readonly session: Session;
  /** The flow that the session runs on. A field that has since been marked sensitive is so here too. */
  readonly flow: Flow;
  readonly live: Version;
  readonly context: Context;
  readonly reviews: readonly Review[];
  readonly seen: Seen | null;
  readonly thread: Thread | null;
  readonly moment: Moment;
}

export const noSession = () => new Refusal("not_found", "No such session.");

export async function findSession(ports: AdminPorts, tenant: string, id: string): Promise<OpenedSession | null> {
  const session = await ports.sessions.load(tenant, id);
  if (!session) return null;
  const { assignee } = session.head.snapshot.custody;
  const [version, { live, trial, shelf }, reviews, seen, thread, moment] = await Promise.all([
    ports.compiled.version(tenant, session.head.flow_version),
    ports.compiled.current(tenant, ports.tenant(tenant).settings.hours.zone, session.head.flow_version),
    readReviews(ports.sessions, tenant, id),
    readSeen(ports.sessions, session),
    session.head.channel ? ports.sessions.thread(tenant, id).get() : null,
    momentOf(ports, tenant, assignee === null ? [] : [assignee]),
  ]);
  const flow = withLiveSensitivity(version.flow, live.flow);
  return { session, flow, live, context: { version, live, trial, shelf }, reviews, seen, thread, moment };
}

/** What the session's row in the list says of it. */
export function overviewNow(
  { session, flow, reviews, seen, thread, moment }: OpenedSession,
  turns: readonly StoredTurn[],
) {
  const input = { snapshot: session.head.snapshot, turns, reviews, seen, undelivered: thread?.undelivered };
  return standingAt(overviewOf(session, turns, standingOf(input, flow)), moment);
}

export async function openSession({ ports, tenant, params }: Scope): Promise<OpenedSession> {
  const opened = await findSession(ports, tenant.name, params.id);
  if (!opened) throw noSession();
  return opened;
}

export const logSession = ({ params }: Scope) => ({ target: params.id });

export async function requireSession({ ports, tenant, params }: Scope): Promise<Session> {
  const session = await ports.sessions.load(tenant.name, params.id);
  if (!session) throw noSession();
  return session;
}
