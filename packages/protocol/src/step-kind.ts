/** The key that says what a node does. The compiler names each table of steps that lacks one of these. */
export type StepKind =
  | "ask"
  | "confirm"
  | "try"
  | "say"
  | "recommend"
  | "handoff"
  | "branch"
  | "approve"
  | "call"
  | "assess"
  | "identify"
  | "wait";
