import express, { type Request } from "express";
import type { ZodType } from "zod";
import { HttpProblem } from "./problem.ts";

/** Reads the body as JSON whatever its declared type, so that a forgotten header is no silent empty body. */
export const jsonBody = (limit = "1mb") => express.json({ limit, type: () => true });

export function parsed<T>(schema: ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data ?? {});
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new HttpProblem(400, "malformed_request", causes.join("; ").slice(0, 1_000));
}

export function bearer(request: Request): string {
  return /^bearer +(.*)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
}
