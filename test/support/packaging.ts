import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "senda-packaging-"));
export const origin = join(scratch, "origin");
export const project = join(scratch, "project");
export const clone = join(scratch, "my clone");

/** These are most of an install's bytes, and no test loads them. The checkout's own install has them. */
const FOR_GPUS = ["cuda", "cuda-ext", "vulkan"].map((kind) => `@node-llama-cpp/linux-x64-${kind}`);

// npm keeps the machine's way to its registry, and loses all that ties it to this checkout.
const inherited =
  /^(HOME|TMPDIR|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(https?|no)_proxy|npm_config_(registry|cafile|cache))$/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => inherited.test(name))),
  PATH: process.env.PATH?.split(":")
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(":"),
  SENDA_MODEL: "none",
};

export async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

/** Commits the files as they are now to `origin`, and clones that. */
export async function snapshot() {
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(origin, file));
  }
  const lock = JSON.parse(readFileSync(join(origin, "package-lock.json"), "utf8"));
  for (const name of FOR_GPUS) delete lock.packages[`node_modules/${name}`];
  writeFileSync(join(origin, "package-lock.json"), JSON.stringify(lock));
  await run(origin, "git", "init");
  await run(origin, "git", "add", ".");
  await run(origin, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Snapshot");
  await run(scratch, "git", "clone", origin, clone);
}

export const removeScratch = () => rmSync(scratch, { recursive: true, force: true });

/** Spares unpacking 40,000 files again. npm still has some to fetch, and takes away any that Senda does not name. */
export async function lendDependencies(folder: string) {
  const [from, to] = [join(ROOT, "node_modules"), join(folder, "node_modules")];
  const isLeftOut = (path: string) => [...FOR_GPUS, "zod", "yaml"].includes(path) || path.startsWith(".");
  async function lend(path: string): Promise<void> {
    await mkdir(join(to, path), { recursive: true });
    for (const entry of await readdir(join(from, path), { withFileTypes: true })) {
      const inner = join(path, entry.name);
      const [source, target] = [join(from, inner), join(to, inner)];
      if (isLeftOut(inner) || entry.isSymbolicLink()) continue;
      if (entry.isDirectory()) await lend(inner);
      else
        try {
          linkSync(source, target);
        } catch {
          cpSync(source, target);
        }
    }
  }
  await lend("");
}

export async function installAndConverse(source: string) {
  mkdirSync(project, { recursive: true });
  const overrides = Object.fromEntries(FOR_GPUS.map((name) => [name, "npm:escape-html@1"]));
  writeFileSync(join(project, "package.json"), JSON.stringify({ overrides }));
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);

  const senda = join(project, "node_modules/.bin/senda");
  const shop = join(project, "shop");
  await run(project, senda, "init", "shop");
  expect(readFileSync(join(shop, "flows/jardin/flows.yaml"), "utf8")).toMatch(/^# yaml-language-server/);
  expect(JSON.parse(await run(shop, senda, "check", "--json")).findings).toEqual([]);
  await converse(await serve(shop, senda, "serve", "--port", "0"));
}

/** The address that the server prints. It is stopped when the test ends. */
export async function serve(cwd: string, program: string, ...args: string[]) {
  // In a group of its own, so that stopping it also stops whatever npm started.
  const server = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(server, "exit");
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  onTestFinished(async () => {
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid);
    await exited;
  });
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
  }
  throw new Error(`The server ended without an address:\n${log}`);
}

export async function converse(address: string) {
  for (const page of ["/chat/jardin", "/widget.js"]) expect((await fetch(address + page)).status, page).toBe(200);

  const post = async (path: string, body: object, token?: string) => {
    const response = await fetch(`${address}/v1/tenants/jardin/sessions${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  };
  let turn = await post("", {});
  const { session_id, token } = turn;
  for (const value of ["ants", "outdoor", "cuts_leaves", false, false, false]) {
    const answers = { [turn.question.field]: value };
    turn = await post(`/${session_id}/messages`, { message_id: randomUUID(), answers }, token);
  }
  expect(turn.state).toMatchObject({ status: "completed", product_ids: ["dry_bait"] });
}
