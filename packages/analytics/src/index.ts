export { periodOf } from "./period.ts";
export { readAnalytics } from "./read-analytics.ts";
export { type Report, readReport } from "./report/read-report.ts";
export { type Reader, readerOf } from "./report/reader.ts";
export { reportMail, reportRecipients } from "./report/report-mail.ts";
export { reportRows } from "./report/report-rows.ts";
export { reportWords } from "./report/words.ts";
