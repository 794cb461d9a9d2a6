import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "senda-packaging-"));
export const origin = join(scratch, "origin");
export const project = join(scratch, "project");
export const clone = join(scratch, "my clone");

/** Left for npm to fetch, so that it is npm's choice of native builds that the tests see. */
const NOT_LENT = ["node-llama-cpp", "@node-llama-cpp", "libsql", "@libsql", "zod", "yaml"];
const MOST_MEGABYTES = 850;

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
  await run(origin, "git", "init");
  await run(origin, "git", "add", ".");
  await run(origin, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Snapshot");
  await run(scratch, "git", "clone", origin, clone);
}

export const removeScratch = () => rmSync(scratch, { recursive: true, force: true });

/** Spares unpacking 40,000 files again. npm still has some to fetch, and takes away any that Senda does not name. */
export async function lendDependencies(folder: string) {
  const [from, to] = [join(ROOT, "node_modules"), join(folder, "node_modules")];
  const isLeftOut = (path: string) => NOT_LENT.includes(path) || path.startsWith(".");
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

export const install = (cwd: string, ...args: string[]) =>
  run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);

/** Loads llama.cpp as the Senda in `folder` does, and gives what it reports meanwhile. */
export async function openLlama(folder: string, ...variables: string[]) {
  const module = pathToFileURL(join(folder, "dist/packages/model/src/local/runtime/open-runtime.js"));
  const script = `
    import { openRuntime } from "${module}";
    const events = [];
    await (await openRuntime(new AbortController().signal, (event) => events.push(event))).dispose();
    console.log(JSON.stringify(events));`;
  writeFileSync(join(scratch, "open-llama.mjs"), script);
  return JSON.parse(await run(folder, "env", ...variables, process.execPath, join(scratch, "open-llama.mjs")));
}

/** `modules` is small, holds no build for a GPU or another machine, and is enough for the Senda in `folder` to load llama.cpp. */
export async function expectLean(modules: string, folder: string) {
  const paths = (await run(modules, "find", ".", "-name", "package.json", "-not", "-path", "./.*")).split("\n");
  const names = paths.flatMap(
    (path) => /(?:^\.|node_modules)\/((?:@[^/]+\/)?[^/]+)\/package.json$/.exec(path)?.[1] ?? [],
  );
  const otherProcessor = process.arch === "x64" ? "arm" : "x64";
  const otherSystem = process.platform === "linux" ? "darwin|mac" : "linux";
  const foreign = new RegExp(`\\b(cuda|vulkan|musl|linuxmusl|riscv64|win|win32|${otherSystem})\\b|-${otherProcessor}`);
  expect(names.filter((name) => foreign.test(name))).toEqual([]);
  expect(names.filter((name) => name.startsWith("@node-llama-cpp/"))).toHaveLength(1);
  expect(Number.parseInt(await run(modules, "du", "-sm"), 10)).toBeLessThan(MOST_MEGABYTES);
  expect(await openLlama(folder)).toEqual([]);
}

export async function installAndConverse(source: string) {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "package.json"), "{}");
  await install(project, source);
  await expectLean(join(project, "node_modules"), join(project, "node_modules/senda"));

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
  const help = "/admin/help/es/images/inbox.webp";
  for (const page of ["/chat/jardin", "/widget.js", "/widget-recorder.js", "/admin/widget-preview.js", help])
    expect((await fetch(address + page)).status, page).toBe(200);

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
