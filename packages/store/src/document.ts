import { type ZodType, z } from "zod";
import { type ObjectStore, StoreUnavailable, UnreadableDocument } from "./object-store.ts";

/** Reads stored JSON, or says which document is unreadable and why. */
export function parseDocument<T>(schema: ZodType<T>, key: string, json: string): T {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new UnreadableDocument(`${key} is not JSON.`);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === "number" && parsed.error.issues.some(({ path }) => path[0] === "format")) {
    throw new UnreadableDocument(`${key} has format ${format}, from a later release. Upgrade Senda.`);
  }
  throw new UnreadableDocument(`${key} is damaged: ${z.prettifyError(parsed.error)}`);
}

export async function readDocument<T>(objects: ObjectStore, schema: ZodType<T>, key: string): Promise<T | null> {
  const object = await objects.get(key);
  return object?.body.length ? parseDocument(schema, key, object.body.toString()) : null;
}

export const encode = (document: unknown): Buffer => Buffer.from(JSON.stringify(document));

const ATTEMPTS = 50;

/** Reads, changes and writes one document, again if another writer got in between. `undefined` leaves it alone. */
export async function changeDocument<T>(
  objects: ObjectStore,
  schema: ZodType<T>,
  key: string,
  change: (current: T | null) => T | undefined,
): Promise<T | null> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const object = await objects.get(key);
    const current = object?.body.length ? parseDocument(schema, key, object.body.toString()) : null;
    const next = change(current);
    if (next === undefined) return current;
    if ((await objects.put(key, encode(next), object?.etag ?? null)) !== null) return next;
  }
  throw new StoreUnavailable(`${key} is being changed by too many writers at once.`);
}
