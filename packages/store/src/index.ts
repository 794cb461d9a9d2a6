export { attempt, BARE_LEASE, type Retries } from "./attempt.ts";
export { batches } from "./batches.ts";
export { chainRoot, signTurn, type UnsignedTurn } from "./chain.ts";
export { type Collection, collection } from "./collection.ts";
export { copyObjects } from "./copy-objects.ts";
export { Document } from "./document.ts";
export { folderOf } from "./keys.ts";
export { type Lease, type Terms, takeLease } from "./lease.ts";
export { type Marker, Markers } from "./markers.ts";
export { type ObjectStore, StoreUnavailable, UnreadableDocument } from "./object-store.ts";
export { Outbox } from "./outbox.ts";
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
export { type Belonging, Sessions } from "./sessions.ts";
export { postgresIndex } from "./sql/postgres-index.ts";
export { fold, hiddenWords } from "./sql/search-terms.ts";
export { sqliteIndex } from "./sql/sqlite-index.ts";
export { sqliteObjects } from "./sqlite-objects.ts";
export { filingOf, mailStateOf, savedRepliesOf } from "./tenant-documents.ts";
export { verifyConditionalWrites } from "./verify-conditional-writes.ts";
export { Versions } from "./versions.ts";
