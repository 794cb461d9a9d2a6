import type { Version } from "#engine";
import { hashSources, openVersion, type Sources } from "#flow";
import type { LivePointer, Publication } from "#protocol";
import { StoreUnavailable, UnreadableDocument, unlessDamaged, type Versions } from "#store";
import { movedTo, type Origin, obstacleTo, pulled, undoesBrowserEdit } from "./live-pointer.ts";
import type { VersionPorts } from "./ports.ts";

/** Why the pointer, as it stands, is not to move. The pointer that it is asked about is the one that is written over. */
type Stop<Reason> = (pointer: LivePointer | null) => Reason | undefined;

/** Publishes the files on disk, unless they were last published from there or would undo an edit from the browser. */
export function publishFiles(ports: VersionPorts, tenant: string, version: Version, sources: Sources) {
  return storeAndMove(ports, tenant, version, sources, { from: "disk" }, (pointer) => {
    if (pointer?.disk_version === version.id) return "unchanged";
    return undoesBrowserEdit(pointer, version.id) ? "kept_browser_edit" : undefined;
  });
}

/** Stores a version that has passed its tests, and makes it live. */
export function goLive(ports: VersionPorts, tenant: string, version: Version, sources: Sources, origin: Origin) {
  return storeAndMove(ports, tenant, version, sources, origin, (pointer) => obstacleTo(pointer, version.id, origin));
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

async function storeAndMove<Reason extends string>(
  ports: VersionPorts,
  tenant: string,
  version: Version,
  sources: Sources,
  { from, by }: Origin,
  stop: Stop<Reason>,
): Promise<Reason | "published" | "unchanged"> {
  const early = stop(await ports.versions.pointer(tenant));
  ports.compiled.keep(tenant, version, sources);
  if (early) return early;
  await store(ports, tenant, version, sources);
  return movePointer(ports, tenant, { version: version.id, from, by }, stop);
}

export async function store({ versions }: VersionPorts, tenant: string, { id }: Version, sources: Sources) {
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

export async function movePointer<Reason extends string>(
  { versions, compiled, now }: VersionPorts,
  tenant: string,
  what: Omit<Publication, "at">,
  stop: Stop<Reason>,
): Promise<Reason | "published" | "unchanged"> {
  const publication = { ...what, at: now().toISOString() };
  let outcome: Reason | "published" | "unchanged" | undefined;
  await versions.live(tenant).update((pointer) => {
    const isLive = pointer?.version === what.version;
    // The write of the attempt before may have landed, and its reply been lost.
    if (isLive && outcome === "published" && pointer.history.at(-1)?.at === publication.at) return undefined;
    outcome = stop(pointer);
    if (outcome) return undefined;
    outcome = isLive ? "unchanged" : "published";
    if (!isLive) return movedTo(pointer, publication);
    return what.from === "disk" ? pulled(pointer, what.version) : undefined;
  });
  compiled.moved(tenant);
  return outcome ?? "unchanged";
}
