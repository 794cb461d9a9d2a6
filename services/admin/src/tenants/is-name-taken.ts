import { Refusal } from "#conversation";
import { hasStoredObjects } from "#store";
import type { AdminPorts } from "../ports.ts";

/** A new tenant must not inherit another's conversations, nor share its folder where a disk ignores capitals. */
export async function isNameTaken(ports: AdminPorts, name: string): Promise<boolean> {
  const isServed = ports.tenants().some((tenant) => tenant.name.toLowerCase() === name.toLowerCase());
  return isServed || isStopped(ports, name) || hasStoredObjects(ports.objects, name);
}

function isStopped(ports: AdminPorts, name: string): boolean {
  try {
    ports.tenant(name);
    return false;
  } catch (error) {
    return !(error instanceof Refusal && error.code === "not_found");
  }
}
