import { z } from "zod";
import { FORMAT } from "./report.ts";
import { checkVerdict, type Verdict } from "./verdicts.ts";

const Stamped = z.object({ format: z.number() });

const Stored = z.object({
  format: z.literal(FORMAT),
  tenants: z.array(z.object({ tenant: z.string(), findings: z.array(z.unknown()) })),
  cases: z.array(
    z.object({
      tenant: z.string(),
      id: z.string(),
      kind: z.string(),
      name: z.string(),
      passed: z.boolean(),
      ms: z.number(),
    }),
  ),
});

/** What passed and failed in a saved report, or why it is none, as the end of a sentence. */
export function parseReport(text: string): { verdicts: Verdict[] } | { fault: string } {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return { fault: text.trim() === "" ? "it is empty" : "it is not JSON, or it is cut short" };
  }
  const stored = Stored.safeParse(data).data;
  if (stored) {
    const checks = stored.tenants.map(({ tenant, findings }) => checkVerdict(tenant, findings.length === 0));
    return { verdicts: [...checks, ...stored.cases] };
  }
  const format = Stamped.safeParse(data).data?.format ?? FORMAT;
  if (format !== FORMAT) return { fault: `it has format ${format}, and this release reads format ${FORMAT}` };
  return { fault: "it is not a report of senda test" };
}
