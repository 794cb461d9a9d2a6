export { buildIndex, indexPending } from "./indexing.ts";
export { runWorker } from "./worker.ts";
