import { HttpProblem } from "#http";
import { EDITOR_OPERATIONS as OPERATIONS, type StoredDraft } from "#protocol";
import { draftOf } from "#store";
import { route } from "../route.ts";
import { admitSources, ON_A_DRAFT } from "./admit-sources.ts";
import { apart } from "./checker.ts";

const NONE: StoredDraft = { format: 1, revision: 0, base: null, changes: {} };

/** Each account has one draft of each tenant, which nobody else sees. */
export const OWN_DRAFT_ROUTES = [
  route({
    operation: OPERATIONS.readOwnDraft,
    role: "editor",
    log: false,
    handle: async ({ ports, tenant, actor }) => (await draftOf(ports.objects, tenant.name, actor.name).get()) ?? NONE,
  }),
  route({
    operation: OPERATIONS.saveDraft,
    ...ON_A_DRAFT,
    async handle({ ports, tenant, actor, body: { revision, base, changes } }) {
      admitSources(Object.fromEntries(Object.entries(changes).map(([name, text]) => [name, text ?? ""])));
      const next = { revision: revision + 1, base, changes };
      await draftOf(ports.objects, tenant.name, actor.name).update((held) => {
        if ((held ?? NONE).revision === revision) return next;
        // The same request again, whose answer was lost.
        if (JSON.stringify(held) === JSON.stringify({ format: 1, ...next })) return undefined;
        throw new HttpProblem(409, "stale_draft", "This draft was changed elsewhere. Merge that, then save.");
      });
      return { revision: next.revision };
    },
  }),
  route({
    operation: OPERATIONS.mergeDrafts,
    ...ON_A_DRAFT,
    handle({ tenant, body }) {
      for (const sources of [body.base, body.mine, body.theirs]) admitSources(sources);
      return apart(tenant.name, "mergeSources", body);
    },
  }),
  route({
    operation: OPERATIONS.listOutdated,
    ...ON_A_DRAFT,
    handle: ({ tenant: { name }, body }) =>
      apart(name, "listOutdated", { tenant: name, sources: admitSources(body.sources) }),
  }),
];
