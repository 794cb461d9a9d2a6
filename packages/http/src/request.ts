import { hash, timingSafeEqual } from "node:crypto";
import express, { type Request } from "express";
import type { ZodType } from "zod";
import { HttpProblem } from "./problem.ts";

/** Reads the body as JSON whatever its declared type, so that a forgotten header is no silent empty body. */
export const jsonBody = (limit = "1mb") => express.json({ limit, type: () => true });

export function parseRequest<T>(schema: ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data ?? {});
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  // So that a form can say what is wrong in its reader's language.
  const invalid = [...new Set(result.error.issues.slice(0, 5).flatMap(({ path }) => path.slice(0, 1)))];
  throw new HttpProblem(400, "malformed_request", causes.join("; ").slice(0, 1_000), { invalid });
}

export function bearerToken(request: Request): string {
  return /^bearer +(.*)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
}

/** Compares in constant time. Nothing matches a secret that is not set. */
export const matchesSecret = (given: string, secret: string | undefined) =>
  secret !== undefined && timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
