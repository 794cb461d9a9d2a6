// All the drafter's work that grows with the size of a shop's files.
export { cautionsBetween } from "#release";
export { build } from "./reply/build-files.ts";
export { briefOf } from "./request/brief.ts";
export { firstState } from "./request/first-state.ts";
