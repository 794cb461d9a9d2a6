export { buildIndex, indexPending, reindexForTimeZone } from "./indexing/indexing.ts";
export { testMail } from "./mail/to-staff.ts";
export { monthlyReportsJob } from "./reports/monthly-reports.ts";
export { defaultSigningSecret, isStandardSecret } from "./webhooks/signed-post.ts";
export { runWorker } from "./worker.ts";
