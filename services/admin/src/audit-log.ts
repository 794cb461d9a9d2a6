import { randomBytes } from "node:crypto";
import { type LogAction, LogEntry, type LogPage } from "#protocol";
import { collection, folderOf, type ObjectStore } from "#store";

const PAGE = 50;

/** Keeps the order of entries that one process writes within a millisecond. */
let written = 0;

/** A store lists in rising order only, so names count down. */
const countdown = (number: number) => String(Number.MAX_SAFE_INTEGER - number);

/** One object an entry, so that servers never contend for the log. */
const logOf = (objects: ObjectStore, tenant: string) => collection(objects, LogEntry, folderOf(tenant, "log"));

export async function writeLog(
  { objects, now }: { objects: ObjectStore; now: () => Date },
  tenant: string,
  { by, action, target = null, detail = {} }: { by: string; action: LogAction } & Partial<LogEntry>,
): Promise<void> {
  const at = now();
  const name = `${countdown(at.getTime())}-${countdown(written++)}-${randomBytes(4).toString("hex")}`;
  await logOf(objects, tenant).at(name).put({ at: at.toISOString(), by, action, target, detail });
}

/** Newest first. */
export async function readLog(objects: ObjectStore, tenant: string, cursor = ""): Promise<LogPage> {
  const log = logOf(objects, tenant);
  const names: string[] = [];
  for await (const name of log.names()) if (name > cursor && names.push(name) > PAGE) break;
  const entries = await Promise.all(names.slice(0, PAGE).map((name) => log.at(name).get()));
  return { items: entries.filter((entry) => entry !== null), next_cursor: (names[PAGE] && names[PAGE - 1]) ?? null };
}
