import { HttpProblem } from "#http";
import { CREATE_TENANT } from "#protocol";
import { patchSettings } from "#release";
import { addTenant } from "#store";
import { writeLog } from "../audit-log.ts";
import { serverRoute } from "../route.ts";
import { isNameTaken } from "./is-name-taken.ts";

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
