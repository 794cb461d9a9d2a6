import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { modelServer } from "../../../../test/support/model-server.ts";
import { runSenda, scratchFolder } from "../../../../test/support/serve.ts";
import { SHOP, writeProject } from "../../../../test/support/shop.ts";

const root = writeProject({ shop: SHOP });
const PLACES = { sink: "indoor", bath: "outdoor" };
const server = await modelServer(({ text }) => {
  if (text === "down") return { status: 401 };
  const updates = text in PLACES ? [{ field: "location", value: PLACES[text], quote: text, certain: true }] : [];
  return { route: "diagnose", updates };
});
afterAll(() => server.close());

const GEL = { product_ids: ["sugar_gel"] };
function saved(lines: object[]) {
  const file = join(scratchFolder(), "typed.jsonl");
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join("\n"));
  return file;
}
const file = saved([
  { id: "smooth", opening: "sink", expect: GEL },
  { id: "twice", replies: { location: ["hmm", "sink"] }, expect: GEL },
  { id: "misread", replies: { location: "bath", can_find_nest: "no" }, expect: GEL },
  { id: "short", opening: "bath", expect: GEL },
]);
const env = { SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: server.url };
const senda = (...args: string[]) => runSenda(["play", "shop", ...args, "--root", root], { env });

it("plays a file, and reports it as JSON with every turn", async () => {
  const report = join(scratchFolder(), "report.json");
  const { code, stdout } = await senda(file, "--json", "--report", report, "--min-smooth", "25", "--max-wrong", "25%");
  expect(code).toBe(0);
  expect(readFileSync(report, "utf8")).toBe(stdout);
  const { conversations, ...figures } = JSON.parse(stdout);
  expect(figures).toMatchObject({ format: 1, model: "openai:test", total: 4, right: 2, wrong: 1, unfinished: 1 });
  expect(figures).toMatchObject({ smooth: 1, repeated: 1, repeated_by_field: { location: 1 }, messages: 6 });
  expect(conversations[0].turns).toMatchObject([
    { asked: null, text: "sink", ms: expect.any(Number), raw: expect.stringContaining("indoor") },
  ]);
});

it("lists what was not smooth, and exits 1 on a bound that fails", async () => {
  const { code, stdout, stderr } = await senda(file, "--min-smooth", "26", "--max-wrong", "24");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/1 of 4 are smooth.*\n1 of 4 are wrong/)]);
  expect(stdout.match(/\w+(?=, line \d)/g)).toEqual(["twice", "short", "misread"]);
  expect(stdout).toContain('location (again): "sink"\n      applied location = "indoor"');
});

it("plays only a sample", async () => {
  const { stdout } = await senda(file, "--json", "--sample", "2", "--seed", "7");
  expect(JSON.parse(stdout)).toMatchObject({ total: 2, sample: { size: 2, of: 4, seed: "7" } });
});

it("exits 2 on a bad line, an empty file, or a report that would replace the file, before any model call", async () => {
  const calls = server.requests.length;
  const bad = saved([
    { opening: "sink", expect: GEL },
    { replies: { locaton: "sink" }, expect: GEL },
  ]);
  expect(await senda(bad)).toMatchObject({ code: 2, stderr: expect.stringContaining("typed.jsonl:2 No field") });
  expect(await senda(saved([]))).toMatchObject({ code: 2, stderr: expect.stringContaining("no conversations") });
  expect((await senda(file, "--report", file)).code).toBe(2);
  expect(server.requests).toHaveLength(calls);
});

it("exits 2 on a model that never answers, though some replies need none", async () => {
  const replies = { location: "Outside", can_find_nest: ["down", "no"] };
  const { code, stdout, stderr } = await senda(saved([{ replies, expect: GEL }]));
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining("does not answer")]);
});
