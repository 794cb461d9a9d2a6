export { chainRoot, signTurn, type UnsignedTurn } from "./chain.ts";
export { type ObjectStore, StoreUnavailable, UnreadableDocument } from "./object-store.ts";
export { Session } from "./session.ts";
export { type IndexedSession, IndexUnavailable, type SessionIndex, type SessionKey } from "./session-index.ts";
export { Sessions } from "./sessions.ts";
export { postgresIndex } from "./sql/postgres-index.ts";
export { sqliteIndex } from "./sql/sqlite-index.ts";
export { sqliteObjects } from "./sqlite-objects.ts";
export { Versions } from "./versions.ts";
