import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

/** Each folder may import only those before it. */
const FOLDERS = ["flow", "identify", "position", "proof", "events", "custody", "advice", "follow-ups", "turn", "reply"];

it("has folders that import one way", () => {
  const files = readdirSync(import.meta.dirname, { recursive: true }).filter((file) => /[\\/][\w-]+\.ts$/.test(file));
  const imports = files.flatMap((file) => {
    const source = readFileSync(join(import.meta.dirname, file), "utf8");
    return [...source.matchAll(/from "\.\.\/([\w-]+)\//g)].map(([, to]) => ({
      file,
      from: file.split(/[\\/]/)[0],
      to,
    }));
  });
  expect(new Set(imports.flatMap(({ from, to }) => [from, to]))).toEqual(new Set(FOLDERS));
  expect(imports.filter(({ from, to }) => FOLDERS.indexOf(to) > FOLDERS.indexOf(from))).toEqual([]);
});
