import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** The command as `npm run build` leaves it. */
export const BUILT = join(CHECKOUT, "dist/packages/cli/src/main.js");

const scratch: string[] = [];
const running = new Set<ChildProcess>();
process.once("exit", cleanUp);

/** Ends the processes and removes the folders that this process made. */
export function cleanUp(): void {
  for (const child of running) child.kill("SIGKILL");
  for (const folder of scratch.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

export function scratchFolder(parent = tmpdir()): string {
  const folder = mkdtempSync(join(parent, "senda-"));
  scratch.push(folder);
  return folder;
}

type Env = Record<string, string | undefined>;

/** Starts `senda` with nothing of the caller's environment but PATH, and no model unless `env` sets one. */
export function spawnSenda(args: string[], env: Env = {}) {
  const home = scratchFolder();
  const child = spawn(process.execPath, [process.env.SENDA_TEST_COMMAND ?? BUILT, ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, SENDA_MODEL: "none", ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding("utf8").on("data", (chunk) => (output.stderr += chunk));
  running.add(child);
  const closed = once(child, "close").then(([code]) => {
    running.delete(child);
    return code as number | null;
  });
  return { child, output, closed };
}

export async function runSenda(args: string[], { env, input }: { env?: Env; input?: string } = {}) {
  const { child, output, closed } = spawnSenda(args, env);
  child.stdin.end(input);
  return { code: await closed, ...output };
}

/** The exit code of `senda doctor`, and each part's verdict as "status: detail". */
export async function runDoctor(root: string, env: Env) {
  const { code, stdout } = await runSenda(["doctor", "--json", "--root", root], { env });
  const lines = JSON.parse(stdout).checks.map(({ part, status, detail }) => [part, `${status}: ${detail}`]);
  return { code, ...Object.fromEntries(lines) };
}

export interface ServerOptions {
  readonly root?: string;
  readonly env?: Env;
  readonly dataDir?: string;
  readonly args?: string[];
}

export async function startServer({ root = CHECKOUT, env, dataDir = scratchFolder(), args = [] }: ServerOptions = {}) {
  const { child, output, closed } = spawnSenda(["serve", "--root", root, "--port", "0", ...args], {
    SENDA_DATA_DIR: dataDir,
    ...env,
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout);
      if (found) resolve(found[0]);
    });
    closed.then((code) => reject(new Error(`senda serve exited with ${code}:\n${output.stderr}`)));
  });
  const end = (signal: NodeJS.Signals) => () => {
    child.kill(signal);
    return closed;
  };
  return { url, dataDir, output, pid: child.pid, stop: end("SIGTERM"), kill: end("SIGKILL") };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
