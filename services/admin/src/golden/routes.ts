import { HttpProblem } from "#http";
import { ADMIN_OPERATIONS as OPERATIONS, ProposedTest } from "#protocol";
import { derivedKey, encode, folderOf, readDocument } from "#store";
import { noSession, openSession } from "../inbox/open-session.ts";
import { logSession } from "../inbox/routes.ts";
import { route } from "../route.ts";
import { goldenOf } from "./golden-of.ts";

const keyOf = (tenant: string, id: string) => derivedKey(tenant, "proposals", id, "golden");

export const GOLDEN_ROUTES = [
  route({
    operation: OPERATIONS.proposeTest,
    role: "ops",
    log: logSession,
    async handle({ ports, tenant: { name: tenant }, actor, params: { id }, body }) {
      const golden = await goldenOf(await openSession(ports, tenant, id), body.name, body.corrections);
      const proposed = { ...golden, by: actor.name, at: ports.now().toISOString() };
      await ports.objects.put(keyOf(tenant, id), encode(proposed));
      if (await ports.sessions.load(tenant, id)) return proposed;
      // It was erased meanwhile.
      await ports.objects.delete(keyOf(tenant, id));
      throw noSession();
    },
  }),
  route({
    operation: OPERATIONS.listProposedTests,
    role: "editor",
    log: false,
    async handle({ ports: { objects }, tenant }) {
      const items: ProposedTest[] = [];
      for await (const key of objects.list(folderOf(tenant.name, "proposals"))) {
        const proposed = await readDocument(objects, ProposedTest, key);
        if (proposed) items.push(proposed);
      }
      return { items: items.sort((a, b) => b.at.localeCompare(a.at)) };
    },
  }),
  route({
    operation: OPERATIONS.dropProposedTest,
    role: "editor",
    log: logSession,
    async handle({ ports: { objects }, tenant, params }) {
      const key = keyOf(tenant.name, params.id);
      if (!(await objects.get(key))) throw new HttpProblem(404, "not_found", "No test is proposed from that session.");
      await objects.delete(key);
    },
  }),
];
