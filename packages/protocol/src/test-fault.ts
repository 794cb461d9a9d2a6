import { z } from "zod";

/** Why a test failed, as a code and values, so that the console can word it in any language. */
export const TestFault = z.object({
  code: z.enum([
    "differs",
    "shared_example",
    "misread",
    "unset",
    "other_faq",
    "untold_figures",
    "too_early",
    "no_feedback",
    "too_few_questions",
    "wide_cells",
    "checks_nothing",
    "month_as_answer",
  ]),
  key: z.string().optional().describe("What differs: a key of a golden test's `expect`, or the field of a table."),
  got: z.unknown().optional(),
  wanted: z.unknown().optional(),
  text: z.string().optional().describe("The message that the test typed."),
  steps: z.array(z.string()).readonly().optional().describe("The steps that the test is about."),
});
export type TestFault = z.infer<typeof TestFault>;
