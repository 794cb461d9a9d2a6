import { channelNames } from "#channel";
import { canDelayIndexing } from "#conversation";
import { HttpProblem } from "#http";
import { type Health, ADMIN_OPERATIONS as OPERATIONS, type Trouble } from "#protocol";
import { ignoreUnreadable, type Marker, troublesOf } from "#store";
import type { AdminPorts } from "./ports.ts";
import { route } from "./route.ts";

const LAG_MS = 3_000;
const NAMED = 100;

/** What these fail with may name the operator's hosts and accounts. */
const withoutOperatorsDetail = (trouble: Trouble): Trouble =>
  ["mail", "model", "transcriber"].includes(trouble.part) && trouble.cause !== "bad_address"
    ? { ...trouble, detail: "" }
    : trouble;

export const HEALTH_ROUTE = route({
  operation: OPERATIONS.readHealth,
  role: "any",
  log: false,
  async handle({ ports, actor, tenant: { name, settings } }) {
    const [stored, pointer, setAside, index] = await Promise.all([
      troublesOf(ports.objects, name).get(),
      ports.versions.pointer(name),
      ports.markers.listSetAside(),
      indexState(ports, name).catch(() => "down" as const),
    ]);
    const channels = channelNames(settings.channels);
    const isGone = {
      webhook: !settings.webhook,
      channel: channels.length === 0,
      mail: false,
      model: false,
      transcriber: false,
    };
    const troubles = (stored?.items ?? []).filter(({ part, disk_version }) =>
      part === "files" ? disk_version === pointer?.disk_version : !isGone[part],
    );
    const own = setAside.filter(({ tenant }) => tenant === name).slice(0, NAMED);
    return {
      troubles: actor.isOperator ? troubles : troubles.map(withoutOperatorsDetail),
      channels,
      index,
      set_aside: own.map(({ id, work }) => ({ session_id: id, work })),
    };
  },
});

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
