import { openVersion, type Sources } from "#flow";
import { checkAndTest, checkAndTestInPool, type TestedFiles } from "#harness";
import type { Acceptance, Cautions } from "#protocol";
import { admitFiles } from "./admit-files.ts";
import { goLive } from "./go-live.ts";
import { type Origin, obstacleTo } from "./live-pointer.ts";
import { LossCheck } from "./losses/loss-check.ts";
import type { ReleasePorts } from "./ports.ts";
import { refused, refusedOver } from "./refused.ts";
import { type Impact, replay } from "./replay/replay.ts";
import { liveVersion } from "./served-versions.ts";
import { startTrial } from "./trial.ts";

const REFUSALS = {
  check_failed: "The files have errors.",
  tests_failed: "Some tests fail.",
  nothing_live: "A trial needs a live version to compare with. Publish one first.",
  stale_base: "Another version went live since this edit began. Start again from the live one.",
  browser_edit:
    "The live version is an edit from the browser that these files do not have. " +
    "Get it with `senda pull`, or go over it with --force.",
};

export interface PublishResult extends TestedFiles, Acceptance {
  /** `unchanged`: this version was live already. */
  readonly status: "published" | "trial" | "unchanged" | "dry_run" | "refused";
  readonly refusal: { readonly code: keyof typeof REFUSALS | "unaccepted_loss"; readonly detail: string } | null;
  /** Null, like `cautions`, when the files have errors. */
  readonly version: string | null;
  /** The version that was live when the conversations were replayed. */
  readonly previous: string | null;
  /** Null when it was refused before the replay. */
  readonly impact: Impact | null;
  readonly cautions: Cautions | null;
  readonly erased_words_in?: readonly string[];
}

/** Checks, tests and replays, and only then writes. Whatever stops it leaves the live version as it was. */
export async function publish(
  ports: ReleasePorts,
  tenant: string,
  given: Sources,
  { dryRun, zone, ...origin }: Origin & { readonly dryRun?: boolean; readonly zone?: string },
): Promise<PublishResult> {
  const { sessions, versions } = ports;
  const { sources, id, changed } = await admitFiles(ports, tenant, given, origin.from);
  // An edit from the browser is published inside a server, which has customers to answer meanwhile.
  const test = origin.from === "browser" ? checkAndTestInPool : checkAndTest;
  const tested = await test({ tenant, sources });
  const opened = tested.tests && (await openVersion(sources));
  const version = opened && id ? { ...opened, id } : opened;
  const pointer = await versions.pointer(tenant);
  const previous = pointer?.version ?? null;
  const live = version ? await liveVersion(ports, tenant) : undefined;
  const check = version && new LossCheck(ports, tenant, version, { ...origin, sources });
  await check?.against(pointer);
  const erased = changed.length > 0 ? { erased_words_in: changed } : {};
  const about = () => ({
    version: version?.id ?? null,
    previous,
    cautions: null,
    ...check?.losses,
    ...tested,
    ...erased,
  });
  function refuse(code: keyof typeof REFUSALS, impact: Impact | null = null): PublishResult {
    return { ...refused(code, REFUSALS[code]), impact, ...about() };
  }

  if (!version || !check) return refuse("check_failed");
  if (!tested.tests?.passed) return refuse("tests_failed");
  const obstacle = obstacleTo(await versions.pointer(tenant), version.id, origin);
  if (obstacle) return refuse(obstacle);
  const { share = 100 } = origin;
  if (share < 100 && previous === null) return refuse("nothing_live");

  const impact = await replay(sessions, tenant, version, live, {
    open: (id) => ports.compiled.version(tenant, id),
    zone,
  });
  const serve = share < 100 ? startTrial : goLive;
  const status = dryRun ? "dry_run" : await serve(ports, tenant, version, sources, { ...origin, share }, check);
  if (status === "stale_base" || status === "browser_edit") return refuse(status, impact);
  if (status === "unaccepted_loss") return { ...refusedOver(check.losses), impact, ...about() };
  return { status, refusal: null, impact, ...about() };
}
