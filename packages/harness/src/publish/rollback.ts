import type { ReleasePorts } from "./ports.ts";

type Code = "never_published" | "no_earlier_version" | "unknown_version" | "damaged_version" | "stale_base";

export type RolledBack =
  | { readonly status: "rolled_back" | "unchanged"; readonly version: string; readonly previous: string }
  | { readonly status: "refused"; readonly refusal: { readonly code: Code; readonly detail: string } };

interface Options {
  /** A version that was live before, or the start of its id. Default: the one that the live version replaced. */
  readonly to?: string | undefined;
  readonly by?: string | undefined;
  /** The live version that the caller saw, so that a double click goes back only once. */
  readonly base?: string | undefined;
}

const refuse = (code: Code, detail: string): RolledBack => ({ status: "refused", refusal: { code, detail } });

/** Makes an earlier version live again. It passed its tests when it was published, so they are not run again. */
export async function rollback(
  { versions, catalog }: Omit<ReleasePorts, "sessions">,
  tenant: string,
  { to, by, base }: Options = {},
): Promise<RolledBack> {
  const pointer = await versions.pointer(tenant);
  if (!pointer) return refuse("never_published", `"${tenant}" has never been published.`);

  const known = new Set(pointer.history.map(({ version }) => version));
  const start = to?.trim().toLowerCase();
  const [version, ...others] =
    start === undefined ? [catalog.previous(pointer)] : [...known].filter((id) => start && id.startsWith(start));
  if (version === undefined) {
    return to === undefined
      ? refuse("no_earlier_version", `No version of "${tenant}" comes before ${pointer.version}.`)
      : refuse("unknown_version", `"${tenant}" has had no version "${to}".`);
  }
  if (others.length > 0) return refuse("unknown_version", `"${to}" could be ${[version, ...others].join(" or ")}.`);
  const fault = await catalog.faultOf(tenant, version);
  if (fault) return refuse("damaged_version", `Version ${version} ${fault}.`);

  const outcome = await catalog.restore(tenant, version, { base: base ?? pointer.version, by });
  if (outcome === "stale_base") return refuse(outcome, "Another version went live meanwhile.");
  return { status: outcome === "published" ? "rolled_back" : outcome, version, previous: pointer.version };
}
