import { z } from "zod";
import { Facts } from "./chat.ts";
import { Strings } from "./step.ts";

export const ChangedCell = z.object({ id: z.string(), column: z.string(), before: z.string(), after: z.string() });

export const ExportChanges = z.object({
  added: Strings,
  removed: Strings,
  changed: z.int(),
  cells: z.array(ChangedCell).readonly().describe("The first 500."),
});
export type ExportChanges = z.infer<typeof ExportChanges>;

/** What a change of version does to customers' safety. It stops no publication. */
export const Cautions = z.object({
  lost: z
    .array(
      z.object({
        kind: z.enum(["safety", "guard", "closed"]).describe("`closed`: products under no rule are shown again."),
        name: z.string().describe("The fields that it reads."),
        label: z.string().describe("Their labels."),
        about: z.string().describe("A rule's reason, or the node that a guard leads to."),
        products: Strings.describe("The first 20 that a rule no longer protects."),
        facts: Facts.optional().describe("With these answers it acted before, and no longer does."),
        answers: Strings.describe("The same, in words."),
      }),
    )
    .readonly()
    .describe("Each safety rule and guard that is removed or weakened."),
  unruled: Strings.describe("Newly recommended products that are under no safety rule."),
  reactivated: Strings.describe("Products that were inactive, and would be on sale again."),
});
export type Cautions = z.infer<typeof Cautions>;
