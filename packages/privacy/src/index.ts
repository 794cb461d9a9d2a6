export { erase } from "./erase.ts";
export { MASK, maskedValues, maskSensitive, maskWords, type StandIn, withLiveSensitivity } from "./mask-sensitive.ts";
export { only } from "./only.ts";
export { expireSessions } from "./retention.ts";
