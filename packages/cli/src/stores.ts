import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CompiledVersions } from "#conversation";
import {
  Fence,
  Markers,
  type ObjectStore,
  PubSub,
  postgresIndex,
  postgresTransport,
  Sessions,
  s3Objects,
  sqliteIndex,
  sqliteIndexOnThread,
  sqliteObjects,
  sqliteObjectsOnThread,
  sqliteTransport,
  Versions,
  verifyConditionalWrites,
} from "#store";
import { CannotRun } from "./cannot-run.ts";
import { agentFor } from "./settings/proxy.ts";
import type { Settings } from "./settings/settings.ts";

export const now = () => new Date();

/** Undefined for the embedded store or index. */
export const externalUrl = (setting: string | undefined) => (setting === "embedded" ? undefined : setting);

const embeddedFile = ({ dataDir }: Settings) => join(dataDir, "objects.db");

export const hasStore = (settings: Settings, store = settings.SENDA_STORE) =>
  externalUrl(store) !== undefined || existsSync(embeddedFile(settings));

/** For a command that reads a store whole: opening an embedded one that is missing would make an empty one. */
export function requireStore(settings: Settings, store: string | undefined): void {
  if (!hasStore(settings, store ?? "embedded"))
    throw new CannotRun(`There is no embedded store in ${settings.dataDir}.`);
}

/** The embedded store, or S3 once it is seen to honour conditional writes. */
export async function openObjects(settings: Settings, store = settings.SENDA_STORE): Promise<ObjectStore> {
  const url = externalUrl(store);
  if (!url) return sqliteObjects(embeddedFile(settings));
  const options = { url, variables: settings.variables, agentFor: (address: string) => agentFor(settings, address) };
  // A server that is as new as its bucket may hold writes while it warms up.
  const probe = s3Objects(
    settings.SENDA_CREATE_BUCKET ? { ...options, createBucket: true, timeoutMs: 45_000 } : options,
  );
  await verifyConditionalWrites(probe).finally(() => probe.close());
  const objects = s3Objects(options);
  // The store's first answer sets its clock.
  await objects.check();
  return objects;
}

export function storesOver(objects: ObjectStore, now: () => Date, pubsub = new PubSub()) {
  const markers = new Markers(objects, now, pubsub);
  const versions = new Versions(objects, markers);
  return {
    objects,
    markers,
    versions,
    sessions: new Sessions(objects, markers),
    compiled: new CompiledVersions(versions, pubsub, now),
    now,
  };
}

/** A server has customers to answer meanwhile, so its SQLite files are on other threads. A command can wait for them. */
export async function openStores(settings: Settings, user: "server" | "command" = "command") {
  const { index, transport } = openIndex(settings, user);
  const onThread = user === "server" && !externalUrl(settings.SENDA_STORE);
  const fence = new Fence(await (onThread ? sqliteObjectsOnThread(embeddedFile(settings)) : openObjects(settings)));
  const { objects } = fence;
  const pubsub = new PubSub(transport);
  return {
    ...storesOver(objects, objects.now ?? now, pubsub),
    index,
    fence,
    close: async () => void (await Promise.all([objects.close(), index.close(), pubsub.close()])),
  };
}

/** The index, and the pub/sub transport on the same kind of database. Neither connects until it is used. */
function openIndex(settings: Settings, user: "server" | "command") {
  const database = externalUrl(settings.SENDA_DATABASE_URL);
  if (database)
    return {
      index: postgresIndex(database),
      transport: postgresTransport(database, settings.SENDA_DATABASE_LISTEN_URL),
    };
  const store = externalUrl(settings.SENDA_STORE);
  // An embedded index describes one store, so each store has its own.
  const name = store ? `index-${createHash("sha256").update(store).digest("hex").slice(0, 8)}.db` : "index.db";
  const [indexFile, pubsubFile] = [join(settings.dataDir, name), join(settings.dataDir, "news.db")];
  if (user === "server") return sqliteIndexOnThread(indexFile, pubsubFile);
  return { index: sqliteIndex(indexFile), transport: sqliteTransport(pubsubFile) };
}

export async function withStores<T>(settings: Settings, work: (stores: Stores) => Promise<T>): Promise<T> {
  const stores = await openStores(settings);
  return work(stores).finally(() => stores.close());
}

export type Stores = Awaited<ReturnType<typeof openStores>>;
