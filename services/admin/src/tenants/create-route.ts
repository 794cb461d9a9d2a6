import { Refusal } from "#conversation";
import { HttpProblem } from "#http";
import { CREATE_TENANT } from "#protocol";
import { patchSettings } from "#release";
import { addTenant, hasStoredObjects } from "#store";
import { writeLog } from "../audit-log.ts";
import type { AdminPorts } from "../ports.ts";
import { serverRoute } from "../route.ts";

export const CREATE_TENANT_ROUTE = serverRoute({
  operation: CREATE_TENANT,
  async handle({ ports, actor, body: { name, title } }) {
    if ((await isNameTaken(ports, name)) || !(await addTenant(ports, name)))
      throw new HttpProblem(409, "name_taken", `There is a tenant called "${name}", or what it stored.`);
    await writeLog(ports, name, { by: actor.name, action: CREATE_TENANT.id });
    if (title) await patchSettings(ports, name, { name: title }, actor);
    await ports.refresh(name);
    return { name };
  },
});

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
