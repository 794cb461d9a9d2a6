export { Catalog } from "./catalog.ts";
export { Chat, type Claim, languageFor } from "./chat.ts";
export { Refusal } from "./refusal.ts";
export { supervise } from "./supervisor.ts";
export type { Tenant } from "./tenant.ts";
