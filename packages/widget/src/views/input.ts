import type { SummaryItem, Value } from "#protocol";

/** How to take one field's answer. A question and a line of the summary both carry it. */
export type Input = Omit<SummaryItem, "value" | "text">;

export interface InputProps {
  input: Input;
  /** What the control holds at first: the present fact, or a suggestion. */
  initial: Value | null;
  onAnswer: (value: Value, words: string) => void;
}

export const UNSURE = "unsure";
