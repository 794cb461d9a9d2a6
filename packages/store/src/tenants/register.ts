import { hash, randomBytes } from "node:crypto";
import { type RegisteredTenant, TenantRegister, type TenantState } from "#protocol";
import { type Content, Document } from "../documents/document.ts";
import { segment } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import type { Markers } from "../outbox/markers.ts";

/** Also what pub/sub says when the register changes. */
export const REGISTER_KEY = "tenants.json";

export interface RegisterPorts {
  readonly objects: ObjectStore;
  readonly markers: Pick<Markers, "pubsub">;
}

type Register = Content<TenantRegister>;

const EMPTY: Register = { tenants: [], erased: [] };

const documentOf = (objects: ObjectStore) => new Document(objects, TenantRegister, REGISTER_KEY);
const hashOf = (name: string) => hash("sha256", name, "base64url");
const newRevision = () => randomBytes(9).toString("base64url");
const othersThan = ({ tenants }: Register, name: string) => tenants.filter((each) => each.name !== name);

export const readRegister = async (objects: ObjectStore): Promise<Register> =>
  (await documentOf(objects).get()) ?? EMPTY;

export const entryOf = ({ tenants }: Register, name: string) => tenants.find((each) => each.name === name);

/** It stays true of a new tenant with an erased one's name, since the files are still the erased one's. */
export const wasErased = ({ erased }: Register, name: string) => erased.includes(hashOf(name));

async function update({ objects, markers }: RegisterPorts, change: (held: Register) => Register | undefined) {
  const register = await documentOf(objects).update((held) => change(held ?? EMPTY));
  markers.pubsub.publish(REGISTER_KEY);
  return register ?? EMPTY;
}

function withEntry(register: Register, name: string, change: Partial<RegisteredTenant>): Register {
  const held = entryOf(register, name) ?? { name, state: "active", needs_no_files: false };
  return { ...register, tenants: [...othersThan(register, name), { ...held, revision: newRevision(), ...change }] };
}

/** Enters a tenant that needs no files. False if the name is there already. */
export async function addTenant(ports: RegisterPorts, name: string, state: TenantState = "active"): Promise<boolean> {
  const revision = newRevision();
  const register = await update(ports, (held) =>
    entryOf(held, name) ? undefined : withEntry(held, name, { state, needs_no_files: true, revision }),
  );
  return entryOf(register, name)?.revision === revision;
}

/** Has every server read the tenant again, in its new `state` if one is given. An erasure is never called off. */
export async function changeTenant(ports: RegisterPorts, name: string, state?: TenantState): Promise<void> {
  await update(ports, (held) => {
    const entry = entryOf(held, name);
    const isGone = entry ? entry.state === "erasing" : wasErased(held, name);
    return isGone ? undefined : withEntry(held, name, state ? { state } : {});
  });
}

/** The last step of an erasure. */
export async function removeTenant(ports: RegisterPorts, name: string): Promise<void> {
  await update(ports, (held) => ({
    tenants: othersThan(held, name),
    erased: [...new Set([...held.erased, hashOf(name)])],
  }));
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
