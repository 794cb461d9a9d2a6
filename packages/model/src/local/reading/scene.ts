import type { Offer } from "../../offer.ts";
import type { ReadRequest } from "../../port.ts";
import type { Heads } from "../heads/fit.ts";
import type { Interview } from "../interview/interview.ts";
import type { Calibration } from "./calibration.ts";
import type { Gist } from "./gist.ts";
import type { Comparison } from "./nearness.ts";

/** One message, and the means to read it. */
export interface Scene {
  readonly request: ReadRequest;
  readonly offered: Offer;
  readonly heads: Heads;
  readonly gist: Gist;
  readonly compare: Comparison;
  readonly calibration: Calibration;
  /**
   * The language model, if this reading has one. Asking for it in vain is noted, with the field that it was to read if
   * no head can, so that the message is read again with it, or reported as unread.
   */
  consult(untaught?: string): Interview | undefined;
  /** Every score so far, and none of the customer's words. */
  readonly record: object[];
}
