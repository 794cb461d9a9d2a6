import type { Version } from "#engine";
import type { Sources } from "#flow";
import { runTests } from "#harness";
import { reactivatedBy } from "./cautions.ts";
import { goLive, publishFiles } from "./go-live.ts";
import { undoesBrowserEdit } from "./live-pointer.ts";
import type { VersionPorts } from "./ports.ts";
import { liveVersion } from "./publish.ts";

/** Why files that compile were not made live. */
export type Withheld = "older" | "kept_browser_edit" | "reactivates" | "tests_failed";

/** Publishes the files that a server starts with. Nobody is there to ask, so it never goes back, nor past the tests. */
export async function deploy(
  ports: VersionPorts,
  tenant: string,
  version: Version,
  sources: Sources,
): Promise<Withheld | "published" | "unchanged"> {
  const { id } = version;
  const pointer = await ports.versions.pointer(tenant);
  if (!pointer || pointer.disk_version === id) return publishFiles(ports, tenant, version, sources);
  if (pointer.version !== id) {
    if (pointer.history.some((earlier) => earlier.version === id)) return "older";
    if (undoesBrowserEdit(pointer, id)) return "kept_browser_edit";
    // Files from before a recall may never have been live themselves.
    if (reactivatedBy(await liveVersion(ports, tenant), version).length > 0) return "reactivates";
    if (!(await runTests(tenant, version, sources)).passed) return "tests_failed";
  }
  const outcome = await goLive(ports, tenant, version, sources, { from: "disk", base: pointer.version });
  return outcome === "stale_base" || outcome === "browser_edit" ? deploy(ports, tenant, version, sources) : outcome;
}
