import { createHmac } from "node:crypto";
import { domainToASCII } from "node:url";
import { allSecrets, hashKeyOf, type Secrets, stopsOf, TenantErased } from "#store";
import { isSameToken } from "../access.ts";
import type { StorePorts } from "../ports.ts";

export type StopPorts = Secrets & Pick<StorePorts, "objects" | "sessions" | "now">;

const sign = (secret: string, ...parts: string[]) =>
  createHmac("sha256", secret).update(parts.join("\n")).digest("base64url");

/** One spelling for all that reach the same mailbox, so that a tag or a capital gets round neither a stop nor a limit. */
function mailboxOf(address: string): string {
  const [name = "", domain = ""] = address.normalize("NFKC").toLowerCase().split("@");
  const untagged = name.replace(/\+.*/, "");
  const isGmail = domain === "gmail.com" || domain === "googlemail.com";
  return isGmail ? `${untagged.replaceAll(".", "")}@gmail.com` : `${untagged}@${domainToASCII(domain) || domain}`;
}

const hashOf = (key: string, tenant: string, address: string) => sign(key, "recipient", tenant, mailboxOf(address));

/** Stands for an address at one shop, wherever the address itself must not be kept. */
export const recipientOf = (secret: string, tenant: string, address: string) =>
  hashOf(hashKeyOf(secret, tenant), tenant, address);

const tokenOf = (secret: string, tenant: string, recipient: string) =>
  `${recipient}.${sign(secret, "stop", tenant, recipient)}`;

export const stopToken = (secret: string, tenant: string, address: string) =>
  tokenOf(secret, tenant, recipientOf(secret, tenant, address));

/** It names no conversation and never expires, so it works after an erasure too. */
export function stopLink(origin: string, secret: string, tenant: string, address: string, language: string): string {
  const token = stopToken(secret, tenant, address);
  return `${origin}/chat/${encodeURIComponent(tenant)}/stop/${token}?lang=${encodeURIComponent(language)}`;
}

/** Whom a `stopLink` was made for. Undefined for a token that was not made for this shop, here or on a server that it has left. */
export async function recipientIn(ports: StopPorts, tenant: string, token: string): Promise<string | undefined> {
  const [recipient = ""] = token.split(".");
  const isSigned = allSecrets(ports).some((secret) => isSameToken(token, tokenOf(secret, tenant, recipient)));
  if (isSigned) return recipient;
  const carried = await ports.sessions.moves.link(tenant, token);
  return carried && !carried.card ? recipient : undefined;
}

export async function stopReminders({ objects, now }: StopPorts, tenant: string, recipient: string): Promise<void> {
  const stop = stopsOf(objects, tenant).at(recipient);
  await stop.put({ at: now().toISOString() }).catch((error) => {
    // A shop that is erased sends nothing more, so the customer has what they asked for.
    if (!(error instanceof TenantErased)) throw error;
  });
}

export async function hasStopped(ports: StopPorts, tenant: string, address: string): Promise<boolean> {
  const stops = stopsOf(ports.objects, tenant);
  // A stored hash may also have been made with the server's secret itself.
  const keys = [...(await ports.sessions.moves.hashKeys(ports, tenant)), ...allSecrets(ports)];
  const found = keys.map((key) => stops.at(hashOf(key, tenant, address)).get());
  return (await Promise.all(found)).some((stop) => stop !== null);
}
