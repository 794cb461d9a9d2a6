import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { HttpProblem } from "#http";
import type { JOBS } from "./jobs.ts";
import { WaitingLine } from "./waiting-line.ts";

type Jobs = typeof JOBS;
type Reply = { result?: unknown; refusal?: string; error?: Error };

const PATIENCE_MS = 60_000;
const IDLE_MS = 5 * 60_000;

const line = new WaitingLine();
let child: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;

/** Runs a job in a process of its own, so that no draft, however large or tangled, holds up a customer's turn. */
export function apart<Job extends keyof Jobs>(tenant: string, job: Job, input: Parameters<Jobs[Job]>[0]) {
  return line.run(tenant, async () => {
    const { result, refusal, error } = await ask({ job, input });
    if (refusal) throw new HttpProblem(422, "invalid_table", refusal);
    if (error) throw error;
    return result as ReturnType<Jobs[Job]>;
  });
}

async function ask(message: object): Promise<Reply> {
  clearTimeout(idle);
  const checker = child?.connected && !child.killed ? child : start();
  child = checker;
  const done = new AbortController();
  const deadline = setTimeout(() => checker.kill("SIGKILL"), PATIENCE_MS);
  try {
    checker.send(message);
    const [reply] = await Promise.race([once(checker, "message", done), once(checker, "exit", done).then(() => [])]);
    if (reply) return reply;
    throw new HttpProblem(422, "draft_too_heavy", "This draft could not be read within a minute and 2 GB of memory.");
  } finally {
    done.abort();
    clearTimeout(deadline);
    idle = setTimeout(() => checker.kill(), IDLE_MS).unref();
  }
}

function start(): ChildProcess {
  const extension = extname(import.meta.url);
  const tsx = () => pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  const checker = fork(new URL(`./checker-process${extension}`, import.meta.url), {
    execArgv: ["--max-old-space-size=2048", ...(extension === ".ts" ? ["--import", tsx(), "--conditions=source"] : [])],
    env: {},
    // A compiled version is made of Maps.
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  checker.unref();
  checker.channel?.unref();
  return checker;
}
