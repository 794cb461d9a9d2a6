export { type Audit, audit } from "./audit/audit.ts";
export { faultOf, goLive, publishFiles } from "./go-live.ts";
export type { VersionPorts } from "./ports.ts";
export { liveVersion, type Published, publish } from "./publish.ts";
export { pull } from "./pull.ts";
export { type Impact, replay } from "./replay/replay.ts";
export { rollback } from "./rollback.ts";
