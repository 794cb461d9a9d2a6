import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../../../../test/support/serve.ts";
import { swapFiles } from "./swap-files.ts";

it("puts back every old byte, and leaves nothing new, when what was written does not verify", async () => {
  const folder = scratchFolder();
  const [changed, removed, added] = ["changed", "removed", "new/deep/added"].map((name) => join(folder, name));
  const old = Buffer.from([0xff, 0xfe, 0xf1, 0]);
  await Promise.all([writeFile(changed, old), writeFile(removed, old)]);
  const contents = new Map(
    [changed, removed, added].map((path) => [path, path === removed ? null : Buffer.from("new")]),
  );
  const verify = async () => Promise.reject(new Error(`It holds ${await readFile(changed)}.`));
  await expect(swapFiles(contents, verify)).rejects.toThrow("It holds new.");
  expect((await readdir(folder)).sort()).toEqual(["changed", "removed"]);
  expect(await Promise.all([readFile(changed), readFile(removed)])).toEqual([old, old]);
});
