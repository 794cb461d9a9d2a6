import type { Version } from "#engine";
import type { Sources } from "#flow";
import { faultOf, movePointer, store } from "./go-live.ts";
import { type Obstacle, type Origin, obstacleTo } from "./live-pointer.ts";
import type { VersionPorts } from "./ports.ts";

/** Gives a version that has passed its tests to a share of new conversations, in place of any other on trial. */
export async function startTrial(
  ports: VersionPorts,
  tenant: string,
  version: Version,
  sources: Sources,
  { share, ...origin }: Origin & { readonly share: number },
): Promise<Obstacle | "trial" | "unchanged"> {
  const { id } = version;
  ports.compiled.keep(tenant, version, sources);
  await store(ports, tenant, version, sources);
  const trial = { version: id, share, at: ports.now().toISOString(), from: origin.from, by: origin.by };
  let outcome: Obstacle | "trial" | "unchanged" = "unchanged";
  await ports.versions.live(tenant).update((pointer) => {
    outcome = obstacleTo(pointer, id, origin) ?? (pointer?.version === id ? "unchanged" : "trial");
    const isUnderWay = pointer?.trial?.version === id && pointer.trial.share === share;
    if (!pointer || outcome !== "trial" || isUnderWay) return undefined;
    // Or the next start of a server would give these files to everyone.
    return { ...pointer, trial, disk_version: origin.from === "disk" ? id : pointer.disk_version };
  });
  ports.compiled.moved(tenant);
  return outcome;
}

export type Ended =
  | { readonly status: "promoted" | "dropped"; readonly version: string }
  | {
      readonly status: "refused";
      readonly refusal: { readonly code: "no_trial" | "damaged_version"; readonly detail: string };
    };

interface Options {
  readonly verdict: "promote" | "drop";
  /** The one that the caller saw on trial. Default: whichever is. */
  readonly version?: string | undefined;
  readonly by?: string | undefined;
}

/** Conversations that began on it go on there either way, under the gate of whatever is live. */
export async function endTrial(
  ports: VersionPorts,
  tenant: string,
  { verdict, version: seen, by }: Options,
): Promise<Ended> {
  const trial = (await ports.versions.pointer(tenant))?.trial;
  const detail = seen ? `Version ${seen} is not on trial any more.` : `No version of "${tenant}" is on trial.`;
  const gone = { status: "refused", refusal: { code: "no_trial", detail } } as const;
  if (!trial || (seen ?? trial.version) !== trial.version) return gone;
  const { version, from, at } = trial;

  if (verdict === "drop") {
    const pointer = await ports.versions
      .live(tenant)
      .update((held) => (held?.trial?.at === at ? { ...held, trial: undefined } : undefined));
    ports.compiled.moved(tenant);
    return pointer?.version === version ? gone : { status: "dropped", version };
  }
  const fault = await faultOf(ports.versions, tenant, version);
  if (fault) return { status: "refused", refusal: { code: "damaged_version", detail: `Version ${version} ${fault}.` } };
  const outcome = await movePointer(ports, tenant, { version, from, by }, (now) =>
    now?.trial?.at === at ? undefined : "gone",
  );
  return outcome === "gone" ? gone : { status: "promoted", version };
}
