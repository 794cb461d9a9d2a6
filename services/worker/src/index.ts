export { buildIndex, indexPending, indexTenant, reindexForTimeZone } from "./indexing/indexing.ts";
export { monthlyReportsJob } from "./reports/monthly-reports.ts";
export { defaultSigningSecret, isStandardSecret } from "./webhooks/signed-post.ts";
export { testWebhook } from "./webhooks/test-webhook.ts";
export { runWorker } from "./worker.ts";
