import { z } from "zod";
import { StringMap, Strings } from "./chat.ts";

const SignedHash = z.object({ hash: z.string(), mac: z.string() });

/** The files of one published version, as their authors wrote them. */
export const StoredVersion = z.object({
  format: z.literal(1),
  id: z.string(),
  sources: StringMap,
  /** Once erased words were taken out: the hash of the files that are left, signed together with the id. */
  redaction: SignedHash.extend({
    /** Earlier signatures that the server could not verify when it signed, and which the audit therefore must. */
    unchecked: z.array(SignedHash).readonly().optional(),
  }).optional(),
});
export type StoredVersion = z.infer<typeof StoredVersion>;

const Publication = z.object({
  version: z.string(),
  at: z.string(),
  from: z.enum(["disk", "browser", "rollback"]),
  by: z.string().optional(),
  /** On an edit from the browser: it has since been written to disk, so the files there may go over it. */
  pulled: z.boolean().optional(),
});
export type Publication = z.infer<typeof Publication>;

/** A version that a share of new conversations get, in place of the live one. */
export const Trial = Publication.extend({ share: z.int().describe("In percent.") });
export type Trial = z.infer<typeof Trial>;

export const LivePointer = z.object({
  format: z.literal(1),
  version: z.string(),
  /** The version that the files on disk had when they were last published or pulled. */
  disk_version: z.string().nullable(),
  /** Oldest first; the last is the live one. */
  history: z.array(Publication).readonly(),
  /** The shelf's latest revision. Servers watch this document anyway, so they read the shelf only when it has changed. */
  shelf: z.int().optional(),
  trial: Trial.optional(),
  /** New after each erasure of copied words. Servers then drop what they compiled and fitted before. */
  redaction: z.string().optional(),
});
export type LivePointer = z.infer<typeof LivePointer>;

/** Every product that a live version had and the next one lacked, so that none comes back unasked. */
export const RemovedProducts = z.object({ format: z.literal(1), ids: Strings });
export type RemovedProducts = z.infer<typeof RemovedProducts>;
