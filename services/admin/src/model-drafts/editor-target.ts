import { cautionsOfDraft, type DrafterTarget } from "#drafter";
import { hashSources, normalize, type Sources } from "#flow";
import { HttpProblem } from "#http";
import { saveDraft } from "../editor/save-draft.ts";
import type { AdminPorts } from "../ports.ts";

/** An account's draft in the editor. Writing it publishes nothing. */
export function editorTarget(ports: AdminPorts, tenant: string, account: string): DrafterTarget {
  const { versions } = ports;
  async function open() {
    const stored = await versions.copies.drafts(tenant).at(account).get();
    const { revision = 0, changes = {} } = stored ?? {};
    // A draft with no changes stands for the live version, whichever that is by now.
    const base = (Object.keys(changes).length > 0 ? stored?.base : (await versions.pointer(tenant))?.version) ?? null;
    const published: Sources = (base && (await versions.load(tenant, base))?.sources) || {};
    const files = Object.entries({ ...published, ...changes });
    const sources = Object.fromEntries(files.filter((file): file is [string, string] => file[1] !== null));
    return { revision, base, published, sources };
  }
  return {
    read: async () => (await open()).sources,
    async write(before, after, _by, accept) {
      const { revision, base, published, sources } = await open();
      if (hashSources(sources) !== hashSources(before)) return false;
      // A rule that was never published is in no version, so no publication would miss it.
      const { lost = [] } = (await cautionsOfDraft({ tenant, before, after })) ?? {};
      const unaccepted = lost.map(({ name }) => name).filter((name) => !accept.includes(name));
      if (unaccepted.length > 0)
        throw new Error(`These losses of protection are not accepted: ${unaccepted.join(", ")}.`);
      const isSame = (name: string) => name in published && normalize(published[name] ?? "") === after[name];
      const changed = Object.keys({ ...published, ...after }).filter((name) => !isSame(name));
      const changes = Object.fromEntries(changed.map((name) => [name, after[name] ?? null]));
      try {
        await saveDraft(ports, tenant, account, { revision, base, changes });
        return true;
      } catch (error) {
        if (error instanceof HttpProblem && error.code === "stale_draft") return false;
        throw error;
      }
    },
  };
}
