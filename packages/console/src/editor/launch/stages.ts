/** The steps from nothing to a live chat, in order. */
export const STAGES = ["products", "flow", "safety", "trial", "settings", "publish"] as const;

export type Stage = (typeof STAGES)[number];
