import type { Version } from "#engine";
import { compile, type Sources } from "#flow";
import { UnreadableDocument } from "#store";
import { type Impact, replay } from "../replay/replay.ts";
import { type Examined, examine } from "./examine.ts";
import { examineApart } from "./examine-apart.ts";
import type { ReleasePorts } from "./ports.ts";

type Options = Parameters<ReleasePorts["catalog"]["publish"]>[3] & { readonly dryRun?: boolean | undefined };

const REFUSALS = {
  check_failed: "The files have errors.",
  tests_failed: "Some tests fail.",
  stale_base: "Another version went live since this edit began. Start again from the live one.",
  browser_edit:
    "The live version is an edit from the browser that these files do not have. " +
    "Get it with `senda pull`, or go over it with --force.",
};

export interface Published extends Examined {
  /** `unchanged`: this version was live already. */
  readonly status: "published" | "unchanged" | "dry_run" | "refused";
  readonly refusal: { readonly code: keyof typeof REFUSALS; readonly detail: string } | null;
  /** Null when the files have errors. */
  readonly version: string | null;
  /** The version that was live when the conversations were replayed. */
  readonly previous: string | null;
  /** Null when it was refused before the replay. */
  readonly impact: Impact | null;
}

/** Checks, tests and replays, and only then writes. Whatever stops it leaves the live version as it was. */
export async function publish(
  ports: ReleasePorts,
  tenant: string,
  sources: Sources,
  { dryRun, ...origin }: Options,
): Promise<Published> {
  const { sessions, versions, catalog } = ports;
  // An edit from the browser is published inside a server, which has customers to answer meanwhile.
  const examined = await (origin.from === "browser" ? examineApart : examine)(tenant, sources);
  const version = examined.tests && compile(sources, tenant).version;
  const previous = (await versions.pointer(tenant))?.version ?? null;
  const about = { version: version?.id ?? null, previous, ...examined };
  const refuse = (code: keyof typeof REFUSALS, impact: Impact | null = null): Published => ({
    status: "refused",
    refusal: { code, detail: REFUSALS[code] },
    impact,
    ...about,
  });

  if (!version) return refuse("check_failed");
  if (!examined.tests?.passed) return refuse("tests_failed");
  const obstacle = await catalog.obstacle(tenant, version.id, origin);
  if (obstacle) return refuse(obstacle);

  const impact = await replay(sessions, tenant, version, await baseline(ports, tenant, previous));
  const status = dryRun ? "dry_run" : await catalog.publish(tenant, version, sources, origin);
  if (status === "stale_base" || status === "browser_edit") return refuse(status, impact);
  return { status, refusal: null, impact, ...about };
}

/** A damaged live version must not stand in the way of the publication that replaces it. */
async function baseline({ catalog }: ReleasePorts, tenant: string, id: string | null): Promise<Version | undefined> {
  try {
    return id === null ? undefined : await catalog.version(tenant, id);
  } catch (error) {
    if (error instanceof UnreadableDocument) return undefined;
    throw error;
  }
}
