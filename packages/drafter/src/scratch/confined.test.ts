import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { confined } from "./confined.ts";
import { inScratch } from "./in-scratch.ts";

/** Runs the code in a folder inside one of this test's own, and gives what that outer folder then holds. */
const run = (code: string, { name = "child.mjs", limitMs = 60_000 } = {}) =>
  inScratch(async (outer) => {
    const [folder, module] = [join(outer, "scratch"), join(outer, name)];
    await Promise.all([
      mkdir(folder),
      writeFile(module, code),
      writeFile(join(outer, "package.json"), '{"type":"module"}'),
    ]);
    return { result: await confined(pathToFileURL(module), [], folder, limitMs), left: await readdir(outer) };
  });

const WRITER = `
import { writeFileSync } from "node:fs";
const write = (path) => { try { writeFileSync(path, "x"); return "written"; } catch (error) { return error.code; } };
process.send({ writes: ["inside", "../outside", "../scratch-twin"].map(write), path: process.env.PATH ?? null });`;

it.each(["child.mjs", "child.ts"])("lets %s write in its folder alone", { timeout: 90_000 }, async (name) => {
  const { result, left } = await run(WRITER, { name });
  expect(result).toEqual({ writes: ["written", "ERR_ACCESS_DENIED", "ERR_ACCESS_DENIED"], path: null });
  expect(left.sort()).toEqual([name, "package.json", "scratch"]);
});

it("ends a process that computes without end", async () => {
  await expect(run("for (;;);", { limitMs: 300 })).rejects.toThrow("did not end within 0.3 seconds");
});

it("says why a process stopped", { timeout: 90_000 }, async () => {
  await expect(run("console.error('No memory.'); process.exit(3)")).rejects.toThrow("stopped (3). No memory.");
});
