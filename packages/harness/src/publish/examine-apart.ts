import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Sources } from "#flow";
import type { Examined } from "./examine.ts";

const TIMEOUT_MS = 10 * 60_000;

/** `examine` in a process of its own: proofs and generated tests can compute for seconds without a pause. */
export function examineApart(tenant: string, sources: Sources): Promise<Examined> {
  const extension = extname(import.meta.url);
  const child = fork(new URL(`./examiner${extension}`, import.meta.url), {
    execArgv: extension === ".ts" ? sourceFlags() : [],
    env: {},
    timeout: TIMEOUT_MS,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  return new Promise<Examined>((resolve, reject) => {
    child.once("message", resolve).on("error", reject);
    child.once("exit", (code, signal) => reject(new Error(`The tests stopped without a result (${signal ?? code}).`)));
    child.send({ tenant, sources });
  }).finally(() => child.kill());
}

function sourceFlags(): string[] {
  return ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href, "--conditions=source"];
}
