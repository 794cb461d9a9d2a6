import { parentPort, workerData } from "node:worker_threads";
import { convert } from "./convert.ts";

await convert(workerData, (done, total) => parentPort?.postMessage([done, total]));
