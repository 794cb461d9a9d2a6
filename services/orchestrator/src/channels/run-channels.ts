import { isActiveAmong, type Tenant } from "#conversation";
import { faultOf, KeyedMutex, repeat } from "#pool";
import { noteTrouble, Outbox, parseMarkerKey } from "#store";
import type { ChannelPorts } from "./ports.ts";
import { recallSweeper } from "./recalls.ts";
import { relay } from "./relay.ts";
import { reportRequest } from "./trouble.ts";

const TICK_MS = 200;
/** High, since most conversations only wait for a model or for the provider. */
const CONCURRENCY = 256;
const AFTER_FAULT_MS = 1_000;
const NO_CHANNEL_MS = 60_000;

/** Answers on every tenant's channels until `signal`. Any number of servers may do so at once. */
export async function runChannels(ports: ChannelPorts, signal: AbortSignal): Promise<void> {
  const { markers, log, now } = ports;
  const mutex = new KeyedMutex();
  const outbox = new Outbox(ports, {
    kind: "channel",
    concurrency: CONCURRENCY,
    isHeld: (tenant) => !isActiveAmong(ports.tenants(), tenant),
    async handle({ head }) {
      const tenant = ports.tenants().find(({ name }) => name === head.tenant);
      const channel = tenant && ports.connections(tenant).find(({ name }) => name === head.channel);
      if (!channel) return new Date(now().getTime() + NO_CHANNEL_MS);
      const scope = { ports, tenant, channel };
      return mutex.run(head.id, () => relay(scope, head.id, (fault) => reportRequest(scope, head.id, fault)));
    },
    onFault(error, { tenant, id }) {
      log.warn({ tenant, session_id: id, kind: "channel", fault: faultOf(error) }, "work must wait");
      return AFTER_FAULT_MS;
    },
  });

  const checked = new WeakSet<object>();
  async function checkSetUp() {
    for (const tenant of ports.tenants()) {
      if (checked.has(tenant.settings)) continue;
      checked.add(tenant.settings);
      await noteUnsetSecrets(ports, tenant);
    }
  }
  await checkSetUp();

  const onKey = (key: string) => {
    const marker = key.includes("/channel/") ? parseMarkerKey(key) : undefined;
    if (marker?.kind === "channel") outbox.offer(marker);
  };
  markers.pubsub.on("key", onKey);
  const hasChannels = () => ports.tenants().some((tenant) => ports.connections(tenant).length > 0);
  await Promise.all([
    repeat({ job: "channels", everyMs: TICK_MS, log, signal }, async () => hasChannels() && outbox.poll()),
    repeat({ job: "channel set-up", everyMs: TICK_MS, log, signal }, checkSetUp),
    repeat({ job: "recalls", everyMs: TICK_MS, log, signal }, recallSweeper(ports)),
  ]);
  markers.pubsub.off("key", onKey);
  await outbox.stop();
}

async function noteUnsetSecrets(ports: ChannelPorts, tenant: Tenant): Promise<void> {
  const connections = ports.connections(tenant);
  if (connections.length === 0) return;
  const unset = connections.flatMap((channel) => channel.unset).join(", ");
  if (unset) console.error(`The channel of "${tenant.name}" waits until these are set: ${unset}.`);
  const trouble = unset ? { cause: "not_set_up", detail: `Set ${unset}.` } : undefined;
  await noteTrouble(ports, tenant.name, "channel", trouble, ({ late }) => !late);
}
