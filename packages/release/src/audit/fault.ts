/** Something in the store that is not as Senda left it. It holds nothing that a customer wrote or answered. */
export interface Fault {
  /** `diverged`: the turn is as it was signed, but the engine now makes something else of it. */
  readonly kind: "altered" | "removed" | "reordered" | "damaged" | "diverged" | "version";
  readonly tenant: string;
  readonly session_id: string | null;
  readonly turn: number | null;
  readonly detail: string;
}

export type TurnFault = Pick<Fault, "kind" | "turn" | "detail">;
