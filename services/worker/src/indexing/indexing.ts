import { batches } from "#pool";
import { indexSettingsOf, type Marker } from "#store";
import type { IndexPorts } from "../ports.ts";
import { type Named, nameOf, refresh } from "./refresh.ts";
import { noticeRestore } from "./restores.ts";

const BATCH = 200;
/** After this long the next sessions are chosen afresh, so that one tenant's backlog holds up no other's hand-off. */
const ROUND_MS = 400;

/** Brings the index up to date for each session that has a marker, and clears the markers that this settles. */
export async function indexPending(ports: IndexPorts, signal?: AbortSignal): Promise<void> {
  const { markers } = ports;
  for (let isMore = true; isMore && !signal?.aborted; ) {
    const waiting = roundRobin([...(await markers.due("index")), ...(await markers.due("aside-index"))]);
    if (waiting.length === 0) return;
    await noticeRestore(ports);
    const reached = await refresh(ports, waiting.slice(0, BATCH), performance.now() + ROUND_MS);
    const settle = (marker: Marker) => {
      const turn = reached.get(nameOf(marker));
      if (turn === undefined) return undefined;
      if (turn < marker.turn) return markers.awaitTurn(marker);
      return marker.kind === "index" ? markers.remove(marker) : undefined;
    };
    await Promise.all(waiting.flatMap((session) => session.markers.map(settle)));
    isMore = reached.size < waiting.length;
  }
}

/** The markers' sessions: the first of each tenant, then the second of each, and so on. */
function roundRobin(markers: readonly Marker[]) {
  const sessions = new Map<string, Named & { markers: Marker[]; skipReviews: boolean; place: number }>();
  const counts = new Map<string, number>();
  for (const marker of markers) {
    const { tenant, id, turn } = marker;
    const place = counts.get(tenant) ?? 0;
    const session = sessions.get(nameOf(marker)) ?? { tenant, id, markers: [], skipReviews: true, place };
    if (session.markers.push(marker) === 1) counts.set(tenant, place + 1);
    // A new review, sale or reading leaves a marker at turn 0.
    session.skipReviews &&= turn > 0;
    sessions.set(nameOf(marker), session);
  }
  return [...sessions.values()].sort((a, b) => a.place - b.place);
}

/** Fills an index that is new, wiped or of another format. Gives how many sessions it read. */
export async function buildIndex(ports: IndexPorts, signal?: AbortSignal, force = false): Promise<number> {
  const { generation, built } = await ports.index.state();
  if (built && !force) return 0;
  let count = 0;
  for await (const batch of batches(ports.sessions.all(), BATCH, signal)) {
    count += [...(await refresh(ports, batch)).values()].filter(Number.isFinite).length;
  }
  if (!signal?.aborted) await ports.index.markBuilt(generation);
  return count;
}

export async function reindexForTimeZone(
  ports: IndexPorts,
  tenant: string,
  zone: string | undefined,
  signal?: AbortSignal,
) {
  const held = await indexSettingsOf(ports.objects, tenant);
  if (held.zone === zone && held.filed_in === zone) return;
  // No zone is called this, so a crash halfway is seen as unfinished work whichever zone comes next.
  await indexSettingsOf(ports.objects, tenant, { zone, filed_in: "" });
  await indexTenant(ports, tenant, signal);
  if (!signal?.aborted) await indexSettingsOf(ports.objects, tenant, { filed_in: zone });
}

export async function indexTenant(ports: IndexPorts, tenant: string, signal?: AbortSignal): Promise<void> {
  for await (const ids of batches(ports.sessions.ids(tenant), BATCH, signal)) {
    const names = ids.map((id) => ({ tenant, id }));
    await refresh(ports, names);
  }
}
