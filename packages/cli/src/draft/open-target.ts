import { diskTarget, liveTarget } from "#drafter";
import { isKnowledge, loadTenant, type Sources, settingsFor } from "#flow";
import { loadSettings, lossesText, mergeSettingsFile, publish } from "#release";
import { entryOf, readRegister } from "#store";
import type { Stores } from "../stores.ts";

export const isInStore = async ({ objects, versions }: Stores, tenant: string) =>
  Boolean(entryOf(await readRegister(objects), tenant) ?? (await versions.pointer(tenant)));

/** Where a tenant's draft goes: its files, or for one that only the store has, its live version. */
export async function openTarget(stores: Stores, root: string, tenant: string) {
  const disk = diskTarget(root, tenant);
  const isLive = Object.keys(await disk.read()).length === 0 && (await isInStore(stores, tenant));
  const [stored, { settingsText }] = await Promise.all([loadSettings(stores, tenant), loadTenant(root, tenant)]);
  const { model, hours } = settingsFor(
    null,
    (settingsText ? mergeSettingsFile(stored, root, settingsText) : stored).text,
  );
  if (!isLive) return { target: disk, model, isLive, unpublished: {} };

  const target = liveTarget(stores.versions, tenant, async ({ sources, ...edit }) => {
    const result = await publish(stores, tenant, sources, { from: "browser", zone: hours.zone, ...edit });
    const { refusal } = result;
    if (refusal && refusal.code !== "stale_base") throw new Error(`${refusal.detail}\n${lossesText(result)}`.trim());
    return !refusal;
  });
  return { target, model, isLive, unpublished: await unpublishedOf(stores, tenant) };
}

/** The products and FAQs in the editor. A terminal has no account, so there must be no doubt whose they are. */
async function unpublishedOf({ versions }: Stores, tenant: string): Promise<Sources> {
  const drafts = versions.copies.drafts(tenant);
  const found: Sources[] = [];
  for await (const account of drafts.names()) {
    const changes = Object.entries((await drafts.at(account).get())?.changes ?? {});
    const files = changes.filter((file): file is [string, string] => isKnowledge(file[0]) && file[1] !== null);
    if (files.length > 0) found.push(Object.fromEntries(files));
  }
  return (found.length === 1 && found[0]) || {};
}
