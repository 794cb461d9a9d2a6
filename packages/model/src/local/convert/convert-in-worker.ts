import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Conversion } from "./convert.ts";

/** Converts on another thread, since it is a minute of arithmetic and the server answers meanwhile. */
export function convertInWorker(
  job: Conversion,
  { signal, progress }: { signal: AbortSignal; progress: (done: number, total: number) => void },
): Promise<void> {
  signal.throwIfAborted();
  const worker = start(job);
  const abort = () => void worker.terminate();
  signal.addEventListener("abort", abort);
  return new Promise((resolve, reject) => {
    worker.on("message", ([done, total]) => progress(done, total));
    worker.on("error", reject);
    worker.on("exit", (code) => {
      signal.removeEventListener("abort", abort);
      if (code === 0 && !signal.aborted) resolve();
      else reject(signal.reason ?? new Error("The conversion stopped early."));
    });
  });
}

function start(workerData: Conversion): Worker {
  const extension = extname(new URL(import.meta.url).pathname);
  const entry = new URL(`./worker${extension}`, import.meta.url);
  if (extension === ".js") return new Worker(entry, { workerData, execArgv: [] });
  // Run from source, a thread does not inherit the TypeScript loader.
  const path = JSON.stringify(fileURLToPath(entry));
  const loader = `require("node:module").createRequire(${path})("tsx/cjs/api").require(${path}, ${path})`;
  return new Worker(loader, { eval: true, workerData, execArgv: [] });
}
