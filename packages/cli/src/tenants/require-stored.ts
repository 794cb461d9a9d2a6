import type { TenantState } from "#protocol";
import { entryOf, hasStoredObjects, type ObjectStore, readRegister } from "#store";
import { CannotRun } from "../cannot-run.ts";

/** Throws unless the store has this tenant, with or without files, in one of these states. */
export async function requireStored(objects: ObjectStore, name: string, states: readonly TenantState[]): Promise<void> {
  const entry = entryOf(await readRegister(objects), name);
  if (!entry && !(await hasStoredObjects(objects, name)))
    throw new CannotRun(`The store has no tenant called "${name}".`);
  if (entry && !states.includes(entry.state))
    throw new CannotRun(`"${name}" is still being ${entry.state === "erasing" ? "erased" : "imported"}.`);
}
