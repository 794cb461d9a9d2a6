import { randomBytes } from "node:crypto";
import { LogEntry, type LogPage } from "#protocol";
import { encode, folderOf, type ObjectStore, readDocument } from "#store";

const PAGE = 50;

/** Keeps the order of entries that one process writes within a millisecond. */
let written = 0;

/** A store lists in rising order only, so names count down. */
const countdown = (number: number) => String(Number.MAX_SAFE_INTEGER - number);

/** One object an entry, so that servers never contend for the log. */
export async function writeLog(
  { objects, now }: { objects: ObjectStore; now: () => Date },
  tenant: string,
  { by, action, target = null, detail = {} }: Pick<LogEntry, "by" | "action"> & Partial<LogEntry>,
): Promise<void> {
  const at = now();
  const name = `${countdown(at.getTime())}-${countdown(written++)}-${randomBytes(4).toString("hex")}`;
  const entry: LogEntry = { format: 1, at: at.toISOString(), by, action, target, detail };
  await objects.put(`${folderOf(tenant, "log")}${name}.json`, encode(entry));
}

/** Newest first. */
export async function readLog(objects: ObjectStore, tenant: string, cursor = ""): Promise<LogPage> {
  const folder = folderOf(tenant, "log");
  const keys: string[] = [];
  for await (const key of objects.list(folder)) if (key > folder + cursor && keys.push(key) > PAGE) break;
  const entries = await Promise.all(keys.slice(0, PAGE).map((key) => readDocument(objects, LogEntry, key)));
  const last = keys.length > PAGE ? keys[PAGE - 1] : undefined;
  return { items: entries.filter((entry) => entry !== null), next_cursor: last?.slice(folder.length) ?? null };
}
