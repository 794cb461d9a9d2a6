import { randomBytes } from "node:crypto";
import { Filing, MailState, SavedReplies } from "#protocol";
import { Document, type Schema } from "./document.ts";
import { keyOf, segment } from "./keys.ts";
import type { ObjectStore } from "./object-store.ts";

const one =
  <T>(schema: Schema<T>, name: string) =>
  (objects: ObjectStore, tenant: string) =>
    new Document(objects, schema, keyOf(`tenants/${segment(tenant)}/`, name));

export const mailStateOf = one(MailState, "mail");
export const savedRepliesOf = one(SavedReplies, "saved-replies");

/** Reads a tenant's filing, which is begun on first use, with `change` written over it. */
export async function filingOf(objects: ObjectStore, tenant: string, change?: Partial<Filing>): Promise<Filing> {
  const filing = await one(Filing, "filing")(objects, tenant).update((held) =>
    held && !change ? undefined : { key: randomBytes(32).toString("base64url"), ...held, ...change },
  );
  return filing as Filing;
}
