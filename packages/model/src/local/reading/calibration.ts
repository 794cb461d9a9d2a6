/** Where a score becomes a suggestion, and where it becomes a fact. docs/accuracy.md says how these were set. */
export interface Calibration {
  /** Added to the log-odds of yes against no. */
  readonly yesBias: number;
  /** Log-odds that a yes or no needs, to be a fact and to be a suggestion. */
  readonly sureOdds: number;
  readonly likelyOdds: number;
  /** The probability that the message answers at all, for a yes or no to be a fact. */
  readonly answered: number;
  /** The probability that a choice needs, when its field was asked and when it was not. */
  readonly askedChoice: number;
  readonly offeredChoice: number;
  /** The probability that a yes or no needs when it was not asked for. */
  readonly mentioned: number;
  /** The probability from which a guard's fact is put up for confirming, and from which it stands. */
  readonly alarm: number;
  readonly sureAlarm: number;
  /** The least probability of any other suggestion. */
  readonly likely: number;
  /** The probability of a written number's or text's least likely token. */
  readonly written: number;
}

export const CALIBRATION: Calibration = {
  yesBias: 1,
  sureOdds: 0.6,
  likelyOdds: 0.1,
  answered: 0.4,
  askedChoice: 0.8,
  offeredChoice: 0.85,
  mentioned: 0.85,
  alarm: 0.3,
  sureAlarm: 0.9,
  likely: 0.55,
  written: 0.6,
};

/** Similarities of the sentence encoder, which is the same whatever the language model. */
export const NEAR = {
  /** As good as the same words: no language model is needed. */
  same: 0.85,
  /** Plainly about the same thing. */
  plain: 0.55,
  /** Worth a question to the language model. */
  possible: 0.42,
  /** Worth a question when a guard hangs on it. */
  faint: 0.35,
} as const;
