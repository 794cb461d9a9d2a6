export { jobsIn, TooHeavy } from "./pool.ts";
