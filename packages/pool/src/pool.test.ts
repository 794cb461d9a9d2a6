import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../../../test/support/serve.ts";
import { jobsIn, TooHeavy } from "./pool.ts";

const run = jobsIn("./fixtures/jobs", import.meta.url, 60_000);

it("gives a job its input whole, and none of the environment", async () => {
  const given = new Map([["a", new Set([1])]]);
  expect(await run("echo", given)).toEqual({ given, path: null });
});

it("lets a job write no file, and passes its error on", async () => {
  const folder = scratchFolder();
  await expect(run("write", join(folder, "a"))).rejects.toMatchObject({ code: "ERR_ACCESS_DENIED" });
  expect(readdirSync(folder)).toEqual([]);
});

it("ends a job that computes without end, and meanwhile runs another line's", async () => {
  const spinning = jobsIn("./fixtures/jobs", import.meta.url, 300)("spin").catch((error) => error);
  expect(await run("echo", 1)).toMatchObject({ given: 1 });
  expect((await spinning).message).toContain("did not end within 0.3 seconds");
});

it("says that a process stopped, and goes on in a new one", async () => {
  await expect(run("exit")).rejects.toThrow(TooHeavy);
  expect(await run("echo", 2)).toMatchObject({ given: 2 });
});
