import { LRUCache } from "lru-cache";
import { ChannelView, type Incoming, renderNotice } from "#channel";
import { languageFor } from "#conversation";
import { emptySnapshot, generalEmergencyLine } from "#engine";
import { siteOf } from "#flow";
import { faultOf } from "#pool";
import type { Address } from "#protocol";
import { byCustomer, customerKeys, sessionsOf } from "./customers.ts";
import type { ChannelScope } from "./ports.ts";
import { IN_VIEW_MS } from "./send-emergency-line.ts";

const told = new LRUCache<string, true>({ max: 10_000, ttl: IN_VIEW_MS });

/** Tells the customers of a suspended tenant that nobody reads their messages, and gives the emergency line. It never throws. */
export function saySuspended(scope: ChannelScope, messages: readonly Incoming[]): Promise<void> {
  const own = messages.filter(({ said }) => said.type !== "echo");
  const tellOne = (address: Address) => tell(scope, address);
  return byCustomer(scope, own, ({ from }) => from, tellOne).catch((error) =>
    scope.ports.log.warn({ tenant: scope.tenant.name, fault: faultOf(error) }, "notice of suspension not sent"),
  );
}

async function tell(scope: ChannelScope, address: Address) {
  const { ports, tenant, channel } = scope;
  const [name = ""] = customerKeys(scope, address);
  if (told.has(name)) return;
  told.set(name, true);
  try {
    const [version, ids] = await Promise.all([ports.compiled.live(tenant.name), sessionsOf(scope, address)]);
    const held = await ports.sessions.loadHead(tenant.name, ids.at(-1) ?? "");
    const snapshot = emptySnapshot(languageFor(tenant, version, held?.head?.snapshot.language));
    const view = new ChannelView(version.flow, snapshot, channel.format, siteOf(tenant.settings));
    const notices = [
      view.wording.phrase("suspended"),
      generalEmergencyLine(tenant.settings, view.wording) ?? [],
    ].flat();
    for (const message of notices.flatMap((notice) => renderNotice(view, notice))) await channel.send(address, message);
  } catch (error) {
    told.delete(name);
    throw error;
  }
}
