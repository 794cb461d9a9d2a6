export { chainRoot, signTurn, type UnsignedTurn } from "./chain.ts";
export { copyObjects } from "./copy-objects.ts";
export { changeDocument, encode, readDocument } from "./document.ts";
export { derivedFolder, derivedKey, folderOf, segment } from "./keys.ts";
export { type Marker, Markers } from "./markers.ts";
export { type ObjectStore, StoreUnavailable, UnreadableDocument } from "./object-store.ts";
export { s3Objects } from "./s3/s3-objects.ts";
export { Session } from "./session.ts";
export {
  BadCursor,
  type Figures,
  type IndexedSession,
  IndexUnavailable,
  type ListQuery,
  type Miss,
  type SessionIndex,
  type SessionKey,
  type Tallies,
} from "./session-index.ts";
export { Sessions } from "./sessions.ts";
export { postgresIndex } from "./sql/postgres-index.ts";
export { fold } from "./sql/search-terms.ts";
export { sqliteIndex } from "./sql/sqlite-index.ts";
export { sqliteObjects } from "./sqlite-objects.ts";
export { verifyConditionalWrites } from "./verify-conditional-writes.ts";
export { Versions } from "./versions.ts";
