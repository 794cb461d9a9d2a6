import { Refusal, readReviews } from "#conversation";
import type { Flow, Version } from "#engine";
import { withLiveSensitivity } from "#privacy";
import type { Review } from "#protocol";
import type { Session } from "#store";
import type { AdminPorts } from "../ports.ts";

export interface Opened {
  readonly session: Session;
  /** The flow that the session runs on. A field that has since been marked sensitive is so here too. */
  readonly flow: Flow;
  readonly live: Version;
  readonly reviews: readonly Review[];
}

export const noSession = () => new Refusal("not_found", "No such session.");

export async function findSession(ports: AdminPorts, tenant: string, id: string): Promise<Opened | null> {
  const session = await ports.sessions.load(tenant, id);
  if (!session) return null;
  const [{ flow }, live, reviews] = await Promise.all([
    ports.compiled.version(tenant, session.head.flow_version),
    ports.compiled.live(tenant),
    readReviews(ports.sessions, tenant, id),
  ]);
  return { session, flow: withLiveSensitivity(flow, live.flow), live, reviews };
}

export async function openSession(ports: AdminPorts, tenant: string, id: string): Promise<Opened> {
  const opened = await findSession(ports, tenant, id);
  if (!opened) throw noSession();
  return opened;
}
