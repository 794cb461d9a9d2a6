export { type BackupEntry, backupEntries, isStoreInUse, parseBackupEntry } from "./backup/backup.ts";
export { copyObjects } from "./backup/copy-objects.ts";
export { erasedSinceBackup, restoreObjects } from "./backup/restore.ts";
export { tenantEntries } from "./backup/tenant-entries.ts";
export { announceWork, tenantOfKey } from "./backup/tenant-keys.ts";
export { attemptUnderLease, type RetryPolicy, STANDALONE_LEASE } from "./documents/attempt.ts";
export { type Collection, collection } from "./documents/collection.ts";
export { Document } from "./documents/document.ts";
export { folderOf, keyOf, nameInKey, ROOTS, segment } from "./documents/keys.ts";
export { type HeldLease, type LeaseOptions, takeLease } from "./documents/lease.ts";
export { Fence, TenantErased } from "./objects/fence.ts";
export {
  ignoreUnreadable,
  isDamage,
  LaterFormat,
  type ObjectStore,
  StoreUnavailable,
  UnreadableDocument,
} from "./objects/object-store.ts";
export { s3Objects } from "./objects/s3/s3-objects.ts";
export { sqliteObjects } from "./objects/sqlite-objects.ts";
export { verifyConditionalWrites } from "./objects/verify-conditional-writes.ts";
export { type Marker, type MarkerKind, parseMarkerKey, WORK_KINDS, type WorkKind } from "./outbox/marker.ts";
export { Markers } from "./outbox/markers.ts";
export { Outbox } from "./outbox/outbox.ts";
export { postgresTransport } from "./pubsub/postgres-transport.ts";
export { PubSub } from "./pubsub/pubsub.ts";
export { sqliteTransport } from "./pubsub/sqlite-transport.ts";
export { seal, unseal } from "./seal.ts";
export { goingSince, standingAt } from "./session-index/moment.ts";
export { postgresIndex } from "./session-index/postgres-index.ts";
export { referenceOf } from "./session-index/reference.ts";
export { blindIndexWords, foldForSearch } from "./session-index/search-terms.ts";
export {
  BadCursor,
  type Figures,
  type FoundQuestion,
  type IndexedSession,
  IndexUnavailable,
  type ListQuery,
  type MissedMessage,
  type Moment,
  type SessionIndex,
  type SessionKey,
  type Tallies,
  type UnansweredQuestion,
} from "./session-index/session-index.ts";
export { sqliteIndex } from "./session-index/sqlite-index.ts";
export { allSecrets, chainRoot, hashOfSnapshot, type Secrets, signTurn, type UnsignedTurn } from "./sessions/chain.ts";
export { questionId } from "./sessions/question-groups.ts";
export { parseTurn, Session } from "./sessions/session.ts";
export { type DerivedKind, NO_SESSION, REMINDER_RECEIPT, Sessions, sessionKeyOf } from "./sessions/sessions.ts";
export { signedAnew } from "./sessions/sign-anew.ts";
export { LONGEST_GATHERING_MS } from "./sessions/unread-notices.ts";
export { sqliteIndexOnThread, sqliteObjectsOnThread } from "./sqlite-threads.ts";
export { mergeErasedWords } from "./tenants/copies.ts";
export { deleteTenant } from "./tenants/delete-tenant.ts";
export { carriedKeysKey, carriedLinkKey, hashKeyOf } from "./tenants/moves.ts";
export {
  addTenant,
  beginErasure,
  beginImport,
  changeTenant,
  entryOf,
  erasedAt,
  hasStoredObjects,
  isErased,
  NO_TENANTS,
  REGISTER_KEY,
  type Register,
  type RegisterPorts,
  readFilesAgain,
  readRegister,
  rebuildRegister,
  removeTenant,
  restoreRegister,
  wasErased,
} from "./tenants/register.ts";
export {
  indexSettingsOf,
  logoOf,
  noteTrouble,
  reportDeliveriesOf,
  savedRepliesOf,
  stopsOf,
  storedSettingsOf,
  troublesOf,
} from "./tenants/tenant-documents.ts";
export { Versions } from "./tenants/versions.ts";
