import { randomBytes } from "node:crypto";
import {
  IndexSettings,
  ReminderStop,
  ReportDelivery,
  SavedReplies,
  StoredLogo,
  StoredSettings,
  type Trouble,
  Troubles,
} from "#protocol";
import { collection } from "../documents/collection.ts";
import { Document, type Schema } from "../documents/document.ts";
import { folderOf, tenantKey } from "../documents/keys.ts";
import { type ObjectStore, UnreadableDocument } from "../objects/object-store.ts";

const perTenant =
  <T>(schema: Schema<T>, name: string) =>
  (objects: ObjectStore, tenant: string) =>
    new Document(objects, schema, tenantKey(tenant, name));

export const troublesOf = perTenant(Troubles, "troubles");
export const storedSettingsOf = perTenant(StoredSettings, "settings");
export const logoOf = perTenant(StoredLogo, "logo");
export const savedRepliesOf = perTenant(SavedReplies, "saved-replies");
export const stopsOf = (objects: ObjectStore, tenant: string) =>
  collection(objects, ReminderStop, folderOf(tenant, "stops"));
export const reportDeliveriesOf = (objects: ObjectStore, tenant: string) =>
  collection(objects, ReportDelivery, folderOf(tenant, "reports"));

/** Reads a tenant's index settings, which are made on first use, after writing `change` over them. */
export async function indexSettingsOf(objects: ObjectStore, tenant: string, change?: Partial<IndexSettings>) {
  const settings = await perTenant(IndexSettings, "filing")(objects, tenant).update((held) =>
    held && !change ? undefined : { key: randomBytes(32).toString("base64url"), ...held, ...change },
  );
  return settings as IndexSettings;
}

/**
 * Says why a part is failing or, with no `trouble`, that it works, which ends a trouble that `isOver`. It never rejects:
 * the work itself matters more.
 */
export async function noteTrouble(
  { objects, now }: { readonly objects: ObjectStore; readonly now: () => Date },
  tenant: string,
  part: Trouble["part"],
  trouble?: Omit<Trouble, "part" | "since">,
  isOver = (_held: Trouble) => true,
): Promise<void> {
  const change = (held: Troubles | null) => {
    const before = held?.items.find((item) => item.part === part);
    const items = held?.items.filter((item) => item !== before) ?? [];
    if (!trouble) return before && isOver(before) ? { items } : undefined;
    const noted = { part, since: before?.since ?? now().toISOString(), ...trouble };
    return JSON.stringify(noted) === JSON.stringify(before) ? undefined : { items: [...items, noted] };
  };
  const document = troublesOf(objects, tenant);
  await document.update(change).catch(async (error) => {
    if (error instanceof UnreadableDocument) await document.put(change(null) ?? { items: [] }).catch(() => {});
  });
}
