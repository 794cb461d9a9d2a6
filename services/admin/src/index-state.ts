import { canDelayIndexing } from "#conversation";
import { HttpProblem } from "#http";
import type { Health } from "#protocol";
import { ignoreUnreadable, type Marker } from "#store";
import type { AdminPorts } from "./ports.ts";

const LAG_MS = 3_000;

/** For a file or a mail, which could not say afterwards that it was incomplete. */
export const indexRebuilding = () =>
  new HttpProblem(
    503,
    "index_rebuilding",
    "The index is being rebuilt, so the figures are incomplete. Try again soon.",
  );

/** An old marker is only a reason to look: its turn may never have landed, or another worker may have indexed it. */
export async function indexState(ports: AdminPorts, tenant: string): Promise<Health["index"]> {
  const { index, markers, now } = ports;
  if (!(await index.state()).built) return "rebuilding";
  const before = now().getTime() - LAG_MS;
  const old = (await markers.known("index")).filter((marker) => marker.tenant === tenant && marker.at < before);
  const samples = [...new Set([...old.slice(0, 2), ...old.slice(-2)])];
  return (await Promise.all(samples.map((marker) => isAhead(ports, marker)))).includes(true) ? "lagging" : "ok";
}

async function isAhead({ sessions, index }: AdminPorts, { tenant, id, turn }: Marker) {
  const row = await index.get({ tenant, session_id: id });
  if (row && row.turn >= turn) return false;
  const stored = sessions
    .load(tenant, id)
    .then((it) => it !== null && it.last.turn >= turn && !canDelayIndexing(it, row));
  return (await stored.catch(ignoreUnreadable)) ?? false;
}
