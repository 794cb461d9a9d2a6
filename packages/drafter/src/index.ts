export { diskTarget } from "./disk-target.ts";
export { draftText, outlineOf } from "./draft-text.ts";
export { type Decision, Drafts } from "./drafts.ts";
export type { DraftPorts, Target } from "./ports.ts";
export { DraftRefused } from "./refusal.ts";
