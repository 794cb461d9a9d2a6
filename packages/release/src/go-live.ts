import type { Version } from "#engine";
import { hashSources, openVersion, type Sources } from "#flow";
import type { LivePointer } from "#protocol";
import { StoreUnavailable, UnreadableDocument, unlessDamaged, type Versions } from "#store";
import { type Origin, obstacleTo, undoesBrowserEdit } from "./live-pointer.ts";
import { LossCheck } from "./loss-check.ts";
import { movePointer } from "./move-pointer.ts";
import type { VersionPorts } from "./ports.ts";
import { servedVersions } from "./served-versions.ts";
import { takeStockFrom } from "./shelf.ts";

/** Publishes the files on disk, unless they were last published from there or would undo an edit from the browser. */
export function publishFiles(
  ports: VersionPorts,
  tenant: string,
  version: Version,
  sources: Sources,
  check = new LossCheck(ports, tenant, version),
) {
  return movePointer(
    ports,
    tenant,
    { from: "disk" },
    {
      check,
      prepare: preparing(ports, tenant, version, sources),
      stop(pointer) {
        if (pointer?.disk_version === version.id) return "unchanged";
        return undoesBrowserEdit(pointer, version.id) ? "kept_browser_edit" : undefined;
      },
    },
  );
}

/** Stores a version that has passed its tests, and makes it live. */
export function goLive(
  ports: VersionPorts,
  tenant: string,
  version: Version,
  sources: Sources,
  origin: Origin,
  check = new LossCheck(ports, tenant, version, { ...origin, sources }),
) {
  const prepare = preparing(ports, tenant, version, sources);
  return movePointer(ports, tenant, origin, {
    check,
    prepare,
    stop: (pointer) => obstacleTo(pointer, version.id, origin),
  });
}

/** Keeps new files at hand, and gives what must be done before they are served. */
export function preparing(ports: VersionPorts, tenant: string, version: Version, sources: Sources, onTrial = false) {
  ports.compiled.keep(tenant, version, sources);
  return async (pointer: LivePointer | null) => {
    await store(ports, tenant, version, sources);
    const { live, trial } = await servedVersions(ports, tenant, pointer);
    if (live) await takeStockFrom(ports, tenant, version, { live, trial, onTrial }).catch(unlessDamaged);
  };
}

/** What is wrong with a version as the store has it now, as the end of a sentence. */
export async function faultOf(versions: Versions, tenant: string, id: string): Promise<string | undefined> {
  try {
    const stored = await versions.load(tenant, id);
    if (!stored) return "is missing";
    if (stored.id === id && (await openVersion(stored.sources))?.id === id) return undefined;
    return "was altered: its files no longer hash to its id";
  } catch (error) {
    if (error instanceof UnreadableDocument) return `is unreadable (${error.message})`;
    throw error;
  }
}

async function store({ versions }: VersionPorts, tenant: string, { id }: Version, sources: Sources) {
  // A sound copy is never written again, since conversations may be running on it.
  const isStored = () =>
    versions.load(tenant, id).then((stored) => stored?.id === id && hashSources(stored.sources) === id, unlessDamaged);
  if (!(await isStored())) {
    await versions.of(tenant).at(id).put({ id, sources });
    if (!(await isStored())) {
      const fault = await faultOf(versions, tenant, id);
      throw new StoreUnavailable(
        `Version ${id} of "${tenant}" was written, but on reading it back it ${fault}. Nothing went live.`,
      );
    }
  }
}
