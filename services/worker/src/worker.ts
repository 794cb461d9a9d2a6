import { repeat } from "#http";
import { announceFlag } from "./flags.ts";
import { buildIndex, indexPending } from "./indexing.ts";
import { MarkerQueue } from "./marker-queue.ts";
import type { WorkerPorts } from "./ports.ts";
import { expireSessions } from "./retention.ts";
import { runTask } from "./tasks/run-task.ts";
import { announceHandoff } from "./webhooks.ts";

/** Runs until `signal`, and resolves once the work under way is done. Any number of workers may run at once. */
export async function runWorker(ports: WorkerPorts, signal: AbortSignal): Promise<void> {
  // Asking the embedded store costs nothing; each listing of a bucket is a paid request.
  const pollMs = ports.objects.commitsTogether ? 200 : 1_000;
  const queues = [
    new MarkerQueue(ports, "handoff", announceHandoff),
    new MarkerQueue(ports, "flag", announceFlag),
    new MarkerQueue(ports, "task", runTask),
  ];
  const loop = (job: string, everyMs: number, work: () => Promise<unknown>) =>
    repeat({ job, everyMs, log: ports.log, signal }, work);
  await Promise.all([
    loop("index", pollMs, () => indexPending(ports, signal)),
    loop("rebuild", 3_000, () => buildIndex(ports, signal)),
    loop("retention", 30_000, () => expireSessions(ports, signal)),
    loop("markers", pollMs, () => Promise.all(queues.map((queue) => queue.poll()))),
  ]);
  await Promise.all(queues.map((queue) => queue.stop()));
}
