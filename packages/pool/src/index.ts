export { endJobs, jobsIn, TooHeavy } from "./pool.ts";
export { giveWay, mapInSlices } from "./slices.ts";
