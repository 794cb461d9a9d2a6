import { setImmediate as breathe } from "node:timers/promises";
import { readReviews, readSeen } from "#conversation";
import type { Filing } from "#protocol";
import { batches, filingOf, type IndexedSession, type SessionKey, UnreadableDocument } from "#store";
import { flowOf, type IndexPorts } from "./ports.ts";
import { rowOf } from "./row-of.ts";

const BATCH = 200;
/** Sessions read at once: enough to hide a remote store's latency. */
const READS = 25;

interface Named {
  readonly tenant: string;
  readonly id: string;
  /** The session is taken to have no reviews, sales or reading. Should the index know of some, it refuses the row. */
  readonly skipReviews?: boolean;
}

const nameOf = ({ tenant, id }: Named) => `${tenant}/${id}`;

/** Brings the index up to date for each session that has a marker, and clears the markers that this settles. */
export async function indexPending(ports: IndexPorts, signal?: AbortSignal): Promise<void> {
  const { markers } = ports;
  for await (const batch of batches(markers.list("index"), BATCH, signal)) {
    const names = new Map<string, Named>();
    for (const marker of batch) {
      // A new review, sale or reading leaves a marker at turn 0.
      const skipReviews = marker.turn > 0 && (names.get(nameOf(marker))?.skipReviews ?? true);
      names.set(nameOf(marker), { tenant: marker.tenant, id: marker.id, skipReviews });
    }
    const reached = await refresh(ports, [...names.values()]);
    const settled = batch.filter(
      (marker) => (reached.get(nameOf(marker)) ?? -1) >= marker.turn || markers.isAbandoned(marker),
    );
    await Promise.all(settled.map((marker) => markers.remove(marker)));
  }
}

/** Fills an index that is new, wiped or of another format. Gives how many sessions it read. */
export async function buildIndex(ports: IndexPorts, signal?: AbortSignal, always = false): Promise<number> {
  const { generation, built } = await ports.index.state();
  if (built && !always) return 0;
  let count = 0;
  for await (const batch of batches(ports.sessions.all(), BATCH, signal)) {
    count += [...(await refresh(ports, batch)).values()].filter(Number.isFinite).length;
  }
  if (!signal?.aborted) await ports.index.markBuilt(generation);
  return count;
}

/** Files a tenant's sessions again under the days of a new time zone. */
export async function fileInZone(ports: IndexPorts, tenant: string, zone: string | undefined, signal?: AbortSignal) {
  const held = await filingOf(ports.objects, tenant);
  if (held.zone === zone && held.filed_in === zone) return;
  // No zone is called this, so a crash halfway is seen as unfinished work whichever zone comes next.
  await filingOf(ports.objects, tenant, { zone, filed_in: "" });
  for await (const ids of batches(ports.sessions.ids(tenant), BATCH, signal))
    await refresh(
      ports,
      ids.map((id) => ({ tenant, id })),
    );
  if (!signal?.aborted) await filingOf(ports.objects, tenant, { filed_in: zone });
}

/** Gives the turn that each session was seen at, Infinity for one that will never have another. */
async function refresh(ports: IndexPorts, names: readonly Named[]): Promise<Map<string, number>> {
  const reached = new Map<string, number>();
  const late = await write(ports, names, reached);
  // A row that is late twice keeps its marker, for the next round.
  for (const name of await write(ports, late, reached)) reached.delete(nameOf(name));
  return reached;
}

/** Reads sessions and writes their rows, noting each in `reached`. Gives those whose row the index refused. */
async function write(ports: IndexPorts, names: readonly Named[], reached: Map<string, number>): Promise<Named[]> {
  const { objects, sessions, index, log } = ports;
  const rows: IndexedSession[] = [];
  const erased: SessionKey[] = [];
  const filings = new Map<string, Promise<Filing>>();
  const read = async ({ tenant, id, skipReviews }: Named) => {
    // A hand-off must reach the inbox, whatever else of its session is lost.
    const unlessDamaged = <T>(reading: Promise<T>, what: string) =>
      reading.catch((error) => {
        if (!(error instanceof UnreadableDocument)) throw error;
        log.error({ tenant, session_id: id }, `a session is indexed without its damaged ${what}`);
        return undefined;
      });
    try {
      const session = await sessions.look(tenant, id);
      if (session === null) return;
      if (session !== "erased") {
        const reviews = skipReviews ? [] : await unlessDamaged(readReviews(sessions, tenant, id), "review");
        const sales = skipReviews ? [] : await unlessDamaged(sessions.of(tenant, id, "sales").all(), "sale");
        const flow = await unlessDamaged(flowOf(ports, session), "version");
        const seen = skipReviews ? null : await unlessDamaged(readSeen(sessions, session), "reading");
        const filing = filings.get(tenant) ?? filingOf(objects, tenant);
        filings.set(tenant, filing);
        const beside = { reviews: reviews ?? [], sales: sales ?? [], seen: seen?.staff };
        rows.push(await rowOf(session, flow, beside, await unlessDamaged(filing, "filing")));
      } else {
        await sessions.purge(tenant, id);
        erased.push({ tenant, session_id: id });
      }
      reached.set(nameOf({ tenant, id }), session === "erased" ? Infinity : session.last.turn);
    } catch (error) {
      if (!(error instanceof UnreadableDocument || error instanceof SyntaxError)) throw error;
      log.error({ tenant, session_id: id }, "a damaged session is left out of the index");
      reached.set(nameOf({ tenant, id }), Infinity);
    }
  };
  for (let at = 0; at < names.length; at += READS) {
    await Promise.all(names.slice(at, at + READS).map(read));
    // The embedded store answers without ever giving way to a waiting customer.
    await breathe();
  }
  // First, so that erased words do not wait on the disk for an index that is down.
  if (erased.length > 0) await objects.scrub?.();
  const late = rows.length > 0 ? await index.put(rows) : [];
  if (erased.length > 0) await index.erase(erased);
  return late.map(({ tenant, session_id }) => ({ tenant, id: session_id }));
}
