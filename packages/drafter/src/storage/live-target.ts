import type { Sources } from "#flow";
import type { Versions } from "#store";
import type { DrafterTarget } from "../ports.ts";
import { sameSources } from "../state.ts";

/** False when another version than `base` is live. Throws any other refusal. */
type Publish = (edit: {
  sources: Sources;
  base: string | null;
  by: string;
  accept: readonly string[];
}) => Promise<boolean>;

/** A tenant's live version. Writing it is a publication like the editor's, through the same gate. */
export function liveTarget(versions: Versions, tenant: string, publish: Publish): DrafterTarget {
  async function live() {
    const base = (await versions.pointer(tenant))?.version ?? null;
    return { base, sources: (base && (await versions.load(tenant, base))?.sources) || {} };
  }
  return {
    read: async () => (await live()).sources,
    async write(before, after, by, accept) {
      const { base, sources } = await live();
      return sameSources(sources, before) && publish({ sources: after, base, by, accept });
    },
  };
}
