import type { ReadResult } from "#model";
import type { TestFault, ToldBreach } from "#protocol";

export interface TestResult {
  /** The same from run to run while the flow keeps that part, so that two reports can be compared. */
  readonly id: string;
  readonly kind: "path" | "example" | "guard" | "faq" | "correction" | "row" | "time" | "golden" | "sequence";
  readonly name: string;
  readonly passed: boolean;
  readonly ms: number;
  readonly failure?: string;
  /** `failure` as a code and values. */
  readonly fault?: TestFault;
  /** Only on a `sequence` that failed. */
  readonly breach?: ToldBreach;
}

/** A failed assertion: the conversation is not where the test expects it. */
export class Mismatch extends Error {
  readonly fault: TestFault | undefined;

  constructor(message: string, fault?: TestFault) {
    super(message);
    this.fault = fault;
  }
}

/** To follow a sentence, so each detail begins with a space. */
export const errorDetails = ({ errors }: ReadResult) => errors.map(({ detail }) => ` ${detail}`).join("");

/** Runs a test and records it. True if it passed. */
export type RunTest = (...test: Parameters<typeof timeTest>) => Promise<boolean>;

export async function timeTest(
  { steps, ...about }: Pick<TestResult, "id" | "kind" | "name"> & Pick<TestFault, "steps">,
  run: () => Promise<void>,
  began = performance.now(),
): Promise<TestResult> {
  const ms = () => Math.round((performance.now() - began) * 10) / 10;
  try {
    await run();
    return { ...about, passed: true, ms: ms() };
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return {
      ...about,
      passed: false,
      ms: ms(),
      failure: error.message,
      fault: error.fault && { steps, ...error.fault },
    };
  }
}
