export { buildIndex, fileInZone, indexPending } from "./indexing.ts";
export { smtpMailer } from "./mail/mailer.ts";
export { testLetter } from "./mail/to-staff.ts";
export { runWorker } from "./worker.ts";
