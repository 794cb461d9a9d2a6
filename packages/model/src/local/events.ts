/** What the local model tells its host while it starts. */
export type LocalEvent =
  /** `done` and `total` are bytes. */
  | { readonly type: "progress"; readonly label: string; readonly done: number; readonly total: number }
  | { readonly type: "step_down"; readonly from: string; readonly reason: string }
  | { readonly type: "ready"; readonly id: string }
  | { readonly type: "off"; readonly reason: string };
