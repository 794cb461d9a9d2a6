import type { Sources } from "#flow";
import type { TestRun } from "#harness";
import { ConcurrencyLimiter, HttpProblem } from "#http";
import type { PublishReport } from "#protocol";
import { publish } from "#release";
import type { AdminPorts } from "../ports.ts";
import { draftFindings, firstError } from "./findings.ts";
import { refusalProblem } from "./refusal-problem.ts";

type Request = Omit<Parameters<typeof publish>[3], "from" | "force" | "zone"> & { readonly sources: Sources };

/** A tenant publishes on one of the pool's two workers at most. */
const limiter = new ConcurrencyLimiter("drafts are waiting to be checked", 1, 7);

const stale = () =>
  new HttpProblem(409, "stale_base", "Another version went live since this edit began. Merge it, then publish.");

/** A dry run answers with its report whatever that says. A real one throws if it is refused. */
export function publishDraft(
  ports: AdminPorts,
  tenant: string,
  { sources, ...origin }: Request,
): Promise<PublishReport> {
  return limiter.run(tenant, async () => {
    // The write decides. This only spares the tests of an edit that has already lost.
    if (((await ports.versions.pointer(tenant))?.version ?? null) !== origin.base) throw stale();
    const { zone } = ports.tenant(tenant).settings.hours;
    const published = await publish(ports, tenant, sources, { from: "browser", zone, ...origin });
    const { status, refusal, version, findings, impact, cautions, unaccepted, unmatched } = published;
    const tests = published.tests && summaryOf(published.tests);
    if (refusal?.code === "stale_base") throw stale();
    if (refusal?.code === "unaccepted_loss") throw refusalProblem({ ...published, refusal });
    if (refusal && !origin.dryRun) {
      const [failed] = tests?.failures ?? [];
      const cause = failed ? `${failed.name}: ${failed.failure}` : firstError(findings);
      throw new HttpProblem(422, refusal.code, `${refusal.detail} ${cause}`);
    }
    return { status, version, findings: draftFindings(findings), tests, impact, cautions, unaccepted, unmatched };
  });
}

function summaryOf({ cases, exploration, edges: { total, covered } }: TestRun): NonNullable<PublishReport["tests"]> {
  const failed = cases.filter(({ passed }) => !passed);
  const failures = failed
    .toSorted((a, b) => Number(!a.breach) - Number(!b.breach))
    .slice(0, 50)
    .map(({ kind, name, failure = "", fault, breach }) => ({ kind, name, failure, fault, breach }));
  const passed = cases.length - failed.length;
  return { total: cases.length, passed, edges: { total, covered }, exploration, failures };
}
