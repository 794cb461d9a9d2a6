import { createHmac } from "node:crypto";
import { CHANNELS } from "#channel";
import type { Address, ChannelName } from "#protocol";
import { allSecrets } from "#store";
import type { ChannelScope } from "./ports.ts";

/** The names of a customer's documents. The hash is keyed, since there are few enough phone numbers to try them all. */
export const customerNames = (secret: string, tenant: string, channel: ChannelName, address: Address) =>
  CHANNELS[channel]
    .identities(address)
    .map((identity) =>
      createHmac("sha256", secret).update(`customer\n${tenant}\n${channel}\n${identity}`).digest("base64url"),
    );

export const customerKeys = ({ ports, tenant, channel }: ChannelScope, address: Address, secret = ports.secret) =>
  customerNames(secret, tenant.name, channel.name, address);

/** A customer's conversations, the open one last. */
export async function sessionsOf(scope: ChannelScope, address: Address): Promise<string[]> {
  for (const secret of allSecrets(scope.ports)) {
    for (const name of customerKeys(scope, address, secret)) {
      const held = await scope.ports.sessions.customers.at(scope.tenant.name, name).get();
      if (held?.sessions.length) return held.sessions;
    }
  }
  return [];
}

/** Makes `id` the open conversation under each name, after those that came `before` it. */
export async function setOpenSession(
  { ports, tenant }: ChannelScope,
  names: readonly string[],
  id: string,
  before: readonly string[] = [],
) {
  for (const name of names) {
    await ports.sessions.customers.at(tenant.name, name).update((held) => {
      const others = [...before, ...(held?.sessions ?? [])].filter((each) => each !== id);
      return { sessions: [...new Set(others), id] };
    });
  }
}

/** Runs `work` once for each customer among `items`, and waits for all of them before it fails. */
export async function byCustomer<T>(
  { channel }: ChannelScope,
  items: readonly T[],
  addressOf: (item: T) => Address,
  work: (address: Address, own: T[]) => Promise<void>,
): Promise<void> {
  const groups = new Map<string | undefined, T[]>();
  for (const item of items) {
    const [identity] = channel.identities(addressOf(item));
    if (!groups.get(identity)?.push(item)) groups.set(identity, [item]);
  }
  const all = [...groups.values()].map((own) => work(addressOf(own.at(-1) as T), own));
  await Promise.allSettled(all);
  await Promise.all(all);
}
