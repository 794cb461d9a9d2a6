import { parentPort, workerData } from "node:worker_threads";
import { convert } from "./convert.ts";

// A failure goes unhandled, and so reaches the parent as the thread's error.
void convert(workerData, (done, total) => parentPort?.postMessage([done, total]));
