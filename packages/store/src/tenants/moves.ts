import { createHmac, hash } from "node:crypto";
import { CarriedKeys, CarriedLink } from "#protocol";
import { Document } from "../documents/document.ts";
import { folderOf, keyOf, tenantKey } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import { allSecrets, type Secrets } from "../sessions/chain.ts";

/**
 * The key of the hashes that stand for a tenant's addresses and orders. It tells nothing of `secret` and signs nothing,
 * so it may go with the tenant to another server, where those hashes are then still recognised.
 */
export const hashKeyOf = (secret: string, tenant: string) =>
  createHmac("sha256", secret).update(`hash key\n${tenant}`).digest("base64url");

export const carriedKeysKey = (tenant: string) => tenantKey(tenant, "carried-keys");

/** Named by a digest, so that the store's keys hold no link that works. */
export const carriedLinkKey = (tenant: string, token: string) =>
  keyOf(folderOf(tenant, "carried-links"), hash("sha256", token, "base64url"));

/** What a tenant has brought from the servers that it was on before. */
export const movesIn = (objects: ObjectStore) => ({
  /** Every `hashKeyOf` that the tenant has had, here and before. Today's is the first. */
  async hashKeys(secrets: Secrets, tenant: string): Promise<string[]> {
    const carried = await new Document(objects, CarriedKeys, carriedKeysKey(tenant)).get();
    return [...new Set([...allSecrets(secrets).map((secret) => hashKeyOf(secret, tenant)), ...(carried?.keys ?? [])])];
  },

  /** Null unless an earlier server made a link with this token. */
  link: (tenant: string, token: string) => new Document(objects, CarriedLink, carriedLinkKey(tenant, token)).get(),
});
