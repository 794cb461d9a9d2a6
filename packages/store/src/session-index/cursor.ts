import type { ZodType } from "zod";
import { BadCursor } from "./session-index.ts";

/** A cursor is the sort key of a page's last row. */
export const encodeCursor = (key: readonly unknown[]) => Buffer.from(JSON.stringify(key)).toString("base64url");

export function decodeCursor<T>(schema: ZodType<T>, cursor: string): T {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new BadCursor("No page gave this cursor.");
  }
}
