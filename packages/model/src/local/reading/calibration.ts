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
  /** Added to the log-odds of true against false, for a claim that was not asked about. */
  readonly claimBias: number;
  /** Log-odds that such a claim needs, to be a fact and to be a suggestion. */
  readonly sureClaim: number;
  readonly likelyClaim: number;
  /** The probability of "asks something" from which a reply counts as a question. */
  readonly asks: number;
  /** The least probability of any other suggestion. */
  readonly likely: number;
  /** The probability of a written number's or text's least likely token. */
  readonly written: number;
}

/** Fitted for SmolLM2-1.7B. */
export const CALIBRATION: Calibration = {
  yesBias: 0.95,
  sureOdds: 0.8,
  likelyOdds: 0.1,
  answered: 0.55,
  askedChoice: 0.75,
  offeredChoice: 0.88,
  claimBias: 0.5,
  sureClaim: 1.3,
  likelyClaim: 0.5,
  asks: 0.6,
  likely: 0.55,
  written: 0.6,
};

/** For a model that has not been measured: no lean either way, and more asked of a fact. */
export const UNFITTED: Calibration = { ...CALIBRATION, yesBias: 0, claimBias: 0, sureOdds: 1.5, sureClaim: 2 };

/** Similarities of the sentence encoder, which is the same whatever the language model. */
export const NEAR = {
  /** As good as the same words: no language model is needed. */
  same: 0.85,
  /** Plainly about the same thing. */
  plain: 0.5,
  /** Worth a question to the language model. */
  possible: 0.4,
  /** Worth a question when a guard hangs on it. */
  faint: 0.3,
} as const;
