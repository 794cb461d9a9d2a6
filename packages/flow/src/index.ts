export { check } from "./check.ts";
export { compile } from "./compile/compile.ts";
export { listTenants, readSources } from "./files/read-sources.ts";
export { type Finding, formatFinding } from "./finding.ts";
export type { Expectation, Golden, GoldenTurn } from "./golden/golden.ts";
export { readGoldens } from "./golden/read-goldens.ts";
export { loadTenant } from "./load-tenant.ts";
export type { TenantSettings } from "./settings.ts";
export type { Sources } from "./sources.ts";
