export { buildIndex, indexPending, reindexForTimeZone } from "./indexing/indexing.ts";
export { testMail } from "./mail/to-staff.ts";
export { defaultSigningSecret, isStandardSecret } from "./webhooks/signed-post.ts";
export { runWorker } from "./worker.ts";
