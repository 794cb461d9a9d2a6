import { type ZodRawShape, z } from "zod";

export const Month = z
  .string()
  .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "must be a month such as 2027-01")
  .describe("A calendar month in the tenant's time zone, as YYYY-MM.");

const PeriodQuery = z.object({
  days: z.coerce.number().int().min(1).max(366).optional().describe("The length of the period. Default: 30."),
  to: z.iso.date().optional().describe("Its last day, in the tenant's time zone. Default: today."),
  month: Month.optional(),
});
export type PeriodQuery = z.infer<typeof PeriodQuery>;

const isOnePeriod = ({ month, days, to }: PeriodQuery) => !month || (days === undefined && to === undefined);

/** A query for a rolling period or a calendar month, with these keys besides. */
export const periodQuery = <Shape extends ZodRawShape>(shape: Shape) =>
  PeriodQuery.extend(shape).refine((query) => isOnePeriod(query as PeriodQuery), {
    path: ["month"],
    error: "cannot be given with days or to",
  });
