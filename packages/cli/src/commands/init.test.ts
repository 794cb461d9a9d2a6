import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { beforeEach, expect, it, vi } from "vitest";
import { CannotRun } from "../cannot-run.ts";
import { command } from "./init.ts";

let dir: string;
const init = (...args: string[]) => command.parseAsync(args, { from: "user" });
const read = (file: string) => readFileSync(join(dir, file), "utf8");

beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "senda jardín "));
  vi.spyOn(console, "log").mockImplementation(() => {});
  return () => rmSync(dir, { recursive: true });
});

it.each([
  "flows/jardin/flows.yaml",
  "flows/jardin/tenant.yaml",
  "flows/jardin/tests/advice.yaml",
  "knowledge/jardin/products.yaml",
  "knowledge/jardin/faq.yaml",
])("copies %s under a line that points to a schema in the project", async (file) => {
  await init(dir);
  const [first, ...rest] = read(file).split("\n");
  const schema = first.replace("# yaml-language-server: $schema=", "");
  expect(JSON.parse(read(join(dirname(file), schema)))).toHaveProperty("$schema");
  expect(rest.join("\n")).toBe(readFileSync(file, "utf8"));
});

it("copies a table as it is", async () => {
  await init(dir);
  expect(read("flows/jardin/species.csv")).toBe(readFileSync("flows/jardin/species.csv", "utf8"));
});

it("keeps conversations and keys out of git", async () => {
  await init(dir);
  expect(read(".gitignore").split("\n")).toEqual(expect.arrayContaining([".senda/", ".env"]));
});

it("overwrites nothing, and adds nothing to a tenant that is already there", async () => {
  mkdirSync(join(dir, "flows/jardin"), { recursive: true });
  writeFileSync(join(dir, "flows/jardin/flows.yaml"), "mine");
  writeFileSync(join(dir, ".gitignore"), "mine too");
  await init(dir);
  expect([read("flows/jardin/flows.yaml"), read(".gitignore")]).toEqual(["mine", "mine too"]);
  expect(existsSync(join(dir, "knowledge/jardin"))).toBe(false);
  expect(existsSync(join(dir, ".env.example"))).toBe(true);
});

it.each(["garden", "../flows/jardin"])("lists the examples, and writes nothing, when asked for %s", async (name) => {
  await expect(init(join(dir, "new"), "--example", name)).rejects.toThrow(/Choose from: .*jardin/);
  expect(existsSync(join(dir, "new"))).toBe(false);
});

it("cannot run when the folder is a file", async () => {
  writeFileSync(join(dir, "notes"), "mine");
  await expect(init(join(dir, "notes"))).rejects.toBeInstanceOf(CannotRun);
});
