export { monthAfter, periodOf } from "./period.ts";
export { readAnalytics } from "./read-analytics.ts";
