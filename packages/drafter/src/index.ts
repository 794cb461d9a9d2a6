export { ModelDraftRefused } from "./errors.ts";
export { type ModelDraftDecision, ModelDrafts } from "./model-drafts.ts";
export type { DrafterPorts, DrafterTarget } from "./ports.ts";
export { cautionsOfDraft } from "./run-job.ts";
export { diskTarget } from "./storage/disk-target.ts";
export { liveTarget } from "./storage/live-target.ts";
export { modelDraftOutline, modelDraftText, proposedRuleText } from "./terminal-text.ts";
