import { hash, randomBytes } from "node:crypto";
import { type RegisteredTenant, TenantRegister, type TenantState } from "#protocol";
import { type Content, Document } from "../documents/document.ts";
import { segment } from "../documents/keys.ts";
import { isDamage, type ObjectStore, UnreadableDocument } from "../objects/object-store.ts";
import type { Markers } from "../outbox/markers.ts";

/** Also what pub/sub says when the register changes. */
export const REGISTER_KEY = "tenants.json";

export interface RegisterPorts {
  readonly objects: ObjectStore;
  readonly markers: Pick<Markers, "pubsub">;
}

export type Register = Content<TenantRegister>;

export const NO_TENANTS: Register = { tenants: [], erased: [] };

const documentOf = (objects: ObjectStore) => new Document(objects, TenantRegister, REGISTER_KEY);
const hashOf = (name: string) => hash("sha256", name, "base64url");
const newRevision = () => randomBytes(9).toString("base64url");
const othersThan = ({ tenants }: Register, name: string) => tenants.filter((each) => each.name !== name);

export async function readRegister(objects: ObjectStore): Promise<Register> {
  try {
    return (await documentOf(objects).get()) ?? NO_TENANTS;
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new UnreadableDocument(`The register of tenants, ${REGISTER_KEY}, is damaged. Run \`senda tenant mend\`.`);
  }
}

export const entryOf = ({ tenants }: Register, name: string) => tenants.find((each) => each.name === name);

/** It stays true of a new tenant with an erased one's name, since the files are still the erased one's. */
export const wasErased = ({ erased }: Register, name: string) => erased.includes(hashOf(name));

/** Whether nothing may be stored under the name: its tenant is being erased, or was, and no new one has it. */
export function isErased(register: Register, name: string): boolean {
  const entry = entryOf(register, name);
  return entry ? entry.state === "erasing" : wasErased(register, name);
}

/** When a tenant of this name was last erased: the end of that, or its beginning while it is under way. */
export const erasedAt = ({ erasures }: Register, name: string) =>
  erasures?.find((each) => each.hash === hashOf(name))?.at;

function withErasure(register: Register, name: string, now: Date): Register {
  const others = register.erasures?.filter((each) => each.hash !== hashOf(name)) ?? [];
  return { ...register, erasures: [...others, { hash: hashOf(name), at: now.toISOString() }] };
}

async function update(
  { objects, markers }: RegisterPorts,
  change: (held: Register) => Register | undefined,
  how: "update" | "updateOrReplace" = "update",
) {
  const register = await documentOf(objects)[how]((held) => change(held ?? NO_TENANTS));
  markers.pubsub.publish(REGISTER_KEY);
  return register ?? NO_TENANTS;
}

function withEntry(register: Register, name: string, change: Partial<RegisteredTenant>): Register {
  const held = entryOf(register, name) ?? { name, state: "active", needs_no_files: false };
  return { ...register, tenants: [...othersThan(register, name), { ...held, revision: newRevision(), ...change }] };
}

/** Enters a tenant that needs no files, unless `isTaken`. Gives the entry's revision if this call is what wrote it. */
async function claimName(
  ports: RegisterPorts,
  name: string,
  state: TenantState,
  isTaken: (entry: RegisteredTenant) => boolean,
) {
  const revision = newRevision();
  const register = await update(ports, (held) => {
    const entry = entryOf(held, name);
    return entry && isTaken(entry) ? undefined : withEntry(held, name, { state, needs_no_files: true, revision });
  });
  return entryOf(register, name)?.revision === revision ? revision : undefined;
}

/** Enters a new tenant. False if the name is there already. */
export const addTenant = async (ports: RegisterPorts, name: string) =>
  (await claimName(ports, name, "active", () => true)) !== undefined;

/** Has every server read the tenant again, in its new `state` if one is given. An erasure is never called off. */
export async function changeTenant(ports: RegisterPorts, name: string, state?: TenantState): Promise<void> {
  await update(ports, (held) => (isErased(held, name) ? undefined : withEntry(held, name, state ? { state } : {})));
}

/** Holds a name for an import, and takes it from one that has not finished. Gives the entry's revision, unless it is taken. */
export const beginImport = (ports: RegisterPorts, name: string) =>
  claimName(ports, name, "importing", ({ state }) => state !== "importing");

/** The first step of an erasure, after which no server serves the tenant or writes for it. */
export async function beginErasure(ports: RegisterPorts & { readonly now: () => Date }, name: string): Promise<void> {
  await update(ports, (held) =>
    entryOf(held, name)?.state === "erasing"
      ? undefined
      : withErasure(withEntry(held, name, { state: "erasing" }), name, ports.now()),
  );
}

/** The last step of an erasure. */
export async function removeTenant(ports: RegisterPorts & { readonly now: () => Date }, name: string): Promise<void> {
  await update(ports, (held) => {
    if (entryOf(held, name)?.state !== "erasing") return undefined;
    const erased = [...new Set([...held.erased, hashOf(name)])];
    return withErasure({ ...held, tenants: othersThan(held, name), erased }, name, ports.now());
  });
}

/**
 * Takes in a backup's register, and has every server read its tenants again. A tenant that is here keeps its state, one
 * that `isErasedSince` stays away, and none of those that are `stored` is taken for erased.
 */
export async function restoreRegister(
  ports: RegisterPorts,
  backup: Register,
  isErasedSince: (name: string) => boolean,
  stored: readonly string[],
): Promise<void> {
  const merge = (held: Register) => {
    const added = backup.tenants.filter(
      ({ name, state }) =>
        !entryOf(held, name) && !isErasedSince(name) && !(state === "erasing" && stored.includes(name)),
    );
    const isNews = (hash: string) => !stored.some((name) => hashOf(name) === hash);
    const erasures = [
      ...(held.erasures ?? []),
      ...(backup.erasures ?? []).filter(({ hash }) => !held.erasures?.some((each) => each.hash === hash)),
    ];
    const tenants = [...held.tenants, ...added].map((entry) => ({ ...entry, revision: newRevision() }));
    const erased = [...new Set([...held.erased, ...backup.erased.filter(isNews)])];
    return tenants.length + erased.length > 0
      ? { tenants, erased, ...(erasures.length > 0 && { erasures }) }
      : undefined;
  };
  await update(ports, merge, "updateOrReplace");
}

/** In place of a damaged register. A folder of which nothing is stored may be an erased tenant's, and is taken for one. */
export async function rebuildRegister(ports: RegisterPorts, stored: readonly string[], folders: readonly string[]) {
  const erased = folders.filter((name) => !stored.includes(name)).map(hashOf);
  const entered = (register: Register, name: string) =>
    withEntry(register, name, { needs_no_files: !folders.includes(name) });
  await update(ports, () => stored.reduce(entered, { tenants: [], erased }), "updateOrReplace");
}

/** For files that are published by hand: servers read them again, though their tenant was once erased. */
export async function readFilesAgain(ports: RegisterPorts, name: string): Promise<void> {
  await update(ports, (held) =>
    wasErased(held, name)
      ? withEntry({ ...held, erased: held.erased.filter((each) => each !== hashOf(name)) }, name, {})
      : undefined,
  );
}

/** A tenant whose folder was removed is no longer served, but all that it stored is still there. */
export async function hasStoredObjects(objects: ObjectStore, name: string): Promise<boolean> {
  for await (const _ of objects.list(`tenants/${segment(name)}/`)) return true;
  return false;
}
