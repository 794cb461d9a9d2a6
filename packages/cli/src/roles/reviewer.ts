import { Refusal, type Tenant } from "#conversation";
import { ANALYZE_TIMEOUT_MS, analyzeApi, remoteReviewer, reviewNow, runReviewer } from "#reviewer";
import type { Role, Runtime } from "./runtime.ts";

export function reviewerRole(runtime: Runtime): Role {
  const { stores, tenants, log, stopping } = runtime;
  return {
    internal: [analyzeApi(reviewOnDemand(runtime), tenants.get)],
    run: () =>
      runReviewer(
        { ...stores, tenants: () => tenants.serving(), log, onFailure: runtime.metrics?.onFailure },
        stopping,
      ),
  };
}

/** Reviews a session now: in this process if the reviewer runs here, else through `SENDA_REVIEWER_URL`. */
export function reviewOnDemand({ roles, stores, settings, reach }: Runtime) {
  if (roles.has("reviewer")) return (tenant: Tenant, id: string) => reviewNow(stores, tenant, id);
  if (settings.SENDA_REVIEWER_URL) return remoteReviewer(reach("reviewer", "SENDA_REVIEWER_URL", ANALYZE_TIMEOUT_MS));
  // The rest of the console is of use with no reviewer.
  return () =>
    Promise.reject(new Refusal("role_unavailable", "No reviewer runs here, and SENDA_REVIEWER_URL is not set."));
}
