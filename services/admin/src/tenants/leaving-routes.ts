import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "#conversation";
import { HttpProblem } from "#http";
import { faultOf } from "#pool";
import { LEAVING_OPERATIONS as OPERATIONS } from "#protocol";
import { beginErasure, changeTenant, entryOf, readRegister } from "#store";
import { Download } from "../download.ts";
import type { AdminPorts } from "../ports.ts";
import { type Route, route, type ServerRoute, serverRoute } from "../route.ts";
import { finishErasure } from "./erase-tenant.ts";
import { isNameTaken } from "./is-name-taken.ts";
import { listShops } from "./list-shops.ts";

/** A request waits this long for an erasure. A larger tenant's goes on after the answer. */
const ERASURE_WAIT_MS = 15_000;

const noTenant = () => new Refusal("not_found", "No such tenant.");
const stateOf = async ({ objects }: AdminPorts, name: string) => entryOf(await readRegister(objects), name)?.state;

const changeTo = (state: "active" | "suspended", operation: (typeof OPERATIONS)["suspendTenant" | "resumeTenant"]) =>
  route({
    operation,
    role: "operator",
    log: () => ({}),
    async handle({ ports, tenant: { name } }) {
      await changeTenant(ports, name, state);
      await ports.refresh(name);
    },
  });

export const LEAVING_ROUTES: readonly Route[] = [
  changeTo("suspended", OPERATIONS.suspendTenant),
  changeTo("active", OPERATIONS.resumeTenant),
  route({
    operation: OPERATIONS.exportTenant,
    role: "owner",
    needsNoService: true,
    log: () => ({}),
    async handle({ ports, params: { tenant: name = "" } }) {
      const state = await stateOf(ports, name);
      if (state === "erasing" || state === "importing" || !(await isNameTaken(ports, name))) throw noTenant();
      const day = ports.now().toISOString().slice(0, 10);
      return new Download(`senda-${name}-${day}.jsonl.gz`, ports.moving.export(name));
    },
  }),
  route({
    operation: OPERATIONS.eraseTenant,
    role: "owner",
    needsNoService: true,
    // A token may leak from a program's settings, and no program needs to erase a tenant.
    notForTokens: true,
    // The tenant's log goes with it, so the server's own has the entry.
    log: false,
    async handle({ ports, actor, params: { tenant: name = "" }, query, response }) {
      if (query.confirm !== name)
        throw new HttpProblem(400, "not_confirmed", `This cannot be undone. To go on, send ?confirm=${name}.`);
      if (!(await stateOf(ports, name)) && !(await isNameTaken(ports, name))) throw noTenant();
      await beginErasure(ports, name);
      ports.log.warn({ tenant: name, by: actor.name }, "a tenant is being erased");
      await ports.refresh(name);
      const erased = finishErasure(ports, name).then(
        () => true,
        (error) => ports.log.warn({ tenant: name, fault: faultOf(error) }, "an erasure must wait"),
      );
      if (!(await Promise.race([erased, sleep(ERASURE_WAIT_MS, false, { ref: false })]))) response.status(202).end();
    },
  }),
];

export const SHOP_ROUTES: readonly ServerRoute[] = [
  serverRoute({ operation: OPERATIONS.listTenants, handle: ({ ports }) => listShops(ports) }),
  serverRoute({
    operation: OPERATIONS.importTenant,
    async handle({ ports, actor, request }) {
      const imported = await ports.moving.import(request, actor.name);
      await ports.refresh(imported.tenant);
      return imported;
    },
  }),
];
