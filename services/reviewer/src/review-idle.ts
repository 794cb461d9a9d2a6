import { addAbortListener } from "node:events";
import { readReviews, type Tenant } from "#conversation";
import { Lease } from "#protocol";
import { changeDocument, derivedKey, type Session } from "#store";
import { type Judgement, TIMEOUT_MS, unjudged, weighedJudgement } from "./judge.ts";
import type { ReviewerPorts } from "./ports.ts";
import { openTranscript, purgeIfErased, reviewOf, storeReview } from "./review.ts";

const MINUTE_MS = 60_000;
/** Minutes between attempts. The last pause outlasts a spent daily budget. */
const BACKOFF = [1, 30, 24 * 60];
const ATTEMPTS = BACKOFF.length + 1;
/** Longer than an attempt. If its reviewer dies, another takes over after this. */
const LEASE_MS = TIMEOUT_MS + MINUTE_MS;
const LOADING_MS = 2_000;

export const idleMs = ({ settings }: Tenant) => settings.review.afterIdleMinutes * MINUTE_MS;

/** Makes one attempt at a session's latest turn, if one is due. Gives when to look again, or null when none is owed. */
export async function reviewIdle(
  ports: ReviewerPorts,
  tenant: Tenant,
  session: Session,
  signal: AbortSignal,
): Promise<Date | null> {
  const { objects, markers, log, now } = ports;
  const { id, generated } = session.head;
  const { turn, at } = session.last;
  const after = (ms: number) => new Date(now().getTime() + ms);
  const idle = new Date(Date.parse(at) + idleMs(tenant));
  if (idle > now()) return idle;

  const reviews = (await readReviews(objects, tenant.name, id)).filter((review) => review.turn === turn);
  if (reviews.some(({ status }) => status === "reviewed")) return null;
  const modelIs = generated ? "off" : tenant.model.status();
  if (modelIs === "loading") return after(LOADING_MS);
  if (modelIs === "off" && reviews.length > 0) return null;

  const key = derivedKey(tenant.name, "leases", id, `review-${turn}`);
  const hold = (attempts: number, until: Date): Lease => ({ format: 1, attempts, until: until.toISOString() });
  const isOver = (held: Lease | null) => (held?.attempts ?? 0) >= ATTEMPTS && reviews.length > 0;
  let mine: Lease | undefined;
  const lease = await changeDocument(objects, Lease, key, (held) => {
    const free = !held || (held.until <= now().toISOString() && !isOver(held));
    mine = free ? hold((held?.attempts ?? 0) + 1, after(LEASE_MS)) : undefined;
    return mine;
  });
  if (!mine) return !lease || isOver(lease) ? null : new Date(lease.until);
  const { attempts, until } = mine;
  const release = async (next: Lease) => {
    await changeDocument(objects, Lease, key, (held) => (held?.until === until ? next : undefined));
    await purgeIfErased(ports, session);
    return new Date(next.until);
  };

  const transcript = await openTranscript(ports, session);
  let judgement: Judgement | undefined;
  if (generated) judgement = unjudged("generated", "A generated conversation goes to a model only on demand.");
  else if (attempts > ATTEMPTS) judgement = unjudged("interrupted", "No attempt at a review came to an end.");
  else judgement = await unlessStopped(weighedJudgement(tenant.model, tenant.name, transcript), signal);
  // A server that stops hands the attempt back.
  if (!judgement) return release(hold(attempts - 1, now()));

  const review = reviewOf(transcript, judgement, now());
  const { status, needs_human, errors } = review;
  const pause = status === "not_reviewed" && modelIs === "ready" ? BACKOFF[attempts - 1] : undefined;
  // The index knows only that this turn has a review, so a marker remembers the retry.
  if (pause !== undefined && !reviews.length) await markers.add("review", tenant.name, id, turn);
  await storeReview(ports, session, `turn-${turn}`, review);
  const codes = errors.map(({ code }) => code);
  log.info({ tenant: tenant.name, session_id: id, turn, status, needs_human, attempts, errors: codes }, "review");
  return pause === undefined ? null : release(hold(attempts, after(pause * MINUTE_MS)));
}

/** A model's call cannot be cut short, and a server that is stopping must not wait minutes for it. */
function unlessStopped<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => resolve(undefined));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}
