import { formatFinding, isError, isSignTable, readSources, type Sources, writeSources } from "#flow";
import { badInput } from "../errors.ts";
import type { DrafterTarget } from "../ports.ts";
import { changedNames, sameSources } from "../state.ts";

/** A tenant's folders in a project. tenant.yaml is neither read nor written. */
export function diskTarget(root: string, tenant: string): DrafterTarget {
  async function read(): Promise<Sources> {
    const { sources, findings } = await readSources(root, tenant);
    const error = findings.find(isError);
    if (error) throw badInput(formatFinding(error));
    return sources;
  }

  return {
    read,
    async write(before, after) {
      if (!sameSources(await read(), before)) return false;
      // A table that the flow no longer names is an expert's work, which no draft can write again. Its file stays.
      const isLeft = (name: string) => isSignTable(name) && !Object.hasOwn(after, name);
      const changes = changedNames(before, after).flatMap((name) =>
        isLeft(name) ? [] : [[name, after[name]] as const],
      );
      await writeSources(root, tenant, changes, async () => {
        const written = Object.entries(await read()).filter(([name]) => !isLeft(name));
        if (!sameSources(Object.fromEntries(written), after))
          throw new Error("The files did not read back as approved.");
      });
      return true;
    },
  };
}
