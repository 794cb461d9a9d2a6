export type { CaseResult } from "./case.ts";
export { type Changes, compareReports } from "./report/compare.ts";
export { junitOf } from "./report/junit.ts";
export { parseReport } from "./report/parse-report.ts";
export { type Report, reportOf } from "./report/report.ts";
export { briefOf, summaryOf } from "./report/text.ts";
export { runTests, type TestRun, untested } from "./run-tests.ts";
