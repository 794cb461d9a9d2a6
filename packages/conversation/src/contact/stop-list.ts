import { createHmac } from "node:crypto";
import { domainToASCII } from "node:url";
import { allSecrets, type Secrets, stopsOf } from "#store";
import { isSameToken } from "../access.ts";
import type { StorePorts } from "../ports.ts";

export type StopPorts = Secrets & Pick<StorePorts, "objects" | "now">;

const sign = (secret: string, ...parts: string[]) =>
  createHmac("sha256", secret).update(parts.join("\n")).digest("base64url");

/** One spelling for all that reach the same mailbox, so that a tag or a capital gets round neither a stop nor a limit. */
function mailboxOf(address: string): string {
  const [name = "", domain = ""] = address.normalize("NFKC").toLowerCase().split("@");
  const untagged = name.replace(/\+.*/, "");
  const isGmail = domain === "gmail.com" || domain === "googlemail.com";
  return isGmail ? `${untagged.replaceAll(".", "")}@gmail.com` : `${untagged}@${domainToASCII(domain) || domain}`;
}

/** Stands for an address at one shop, wherever the address itself must not be kept. */
export const recipientOf = (secret: string, tenant: string, address: string) =>
  sign(secret, "recipient", tenant, mailboxOf(address));

const tokenOf = (secret: string, tenant: string, recipient: string) =>
  `${recipient}.${sign(secret, "stop", tenant, recipient)}`;

/** It names no conversation and never expires, so it works after an erasure too. */
export function stopLink(origin: string, secret: string, tenant: string, address: string, language: string): string {
  const token = tokenOf(secret, tenant, recipientOf(secret, tenant, address));
  return `${origin}/chat/${encodeURIComponent(tenant)}/stop/${token}?lang=${encodeURIComponent(language)}`;
}

/** Whom a `stopLink` was made for. Undefined for a token that this installation did not make for this shop. */
export function recipientIn(secrets: Secrets, tenant: string, token: string): string | undefined {
  const [recipient = ""] = token.split(".");
  const isSigned = allSecrets(secrets).some((secret) => isSameToken(token, tokenOf(secret, tenant, recipient)));
  return isSigned ? recipient : undefined;
}

export async function stopReminders({ objects, now }: StopPorts, tenant: string, recipient: string): Promise<void> {
  await stopsOf(objects, tenant).at(recipient).put({ at: now().toISOString() });
}

export async function hasStopped(ports: StopPorts, tenant: string, address: string): Promise<boolean> {
  const stops = stopsOf(ports.objects, tenant);
  const found = allSecrets(ports).map((secret) => stops.at(recipientOf(secret, tenant, address)).get());
  return (await Promise.all(found)).some((stop) => stop !== null);
}
