import { channelNames } from "#channel";
import { ADMIN_OPERATIONS as OPERATIONS, type Trouble } from "#protocol";
import { troublesOf } from "#store";
import { indexState } from "./index-state.ts";
import { route } from "./route.ts";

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
