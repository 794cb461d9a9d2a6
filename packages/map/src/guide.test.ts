import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { check, formatFinding } from "#flow";
import { runSenda } from "../../../test/support/serve.ts";
import { writeProject } from "../../../test/support/shop.ts";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const page = read("docs/tutorial.md");
const examples = [...page.matchAll(/```yaml\n([^\n]*\/(\w+)\.schema\.json\n.*?)```/gs)];
const sources = Object.fromEntries(examples.map(([, text, kind]) => [`${kind}.yaml`, text]));
const withFlow = (from, to) => ({ ...sources, "flows.yaml": sources["flows.yaml"].replace(from, to) });
const senda = (files, ...args) => runSenda([...args, "--root", writeProject({ bikes: files })]);

it("has examples that check clean, and that an editor accepts", () => {
  expect(examples).toHaveLength(page.split("```yaml").length - 1);
  expect(check(sources).findings).toEqual([]);
  for (const [, text, kind] of examples) {
    const validate = new Ajv({ strictTypes: false }).compile(JSON.parse(read(`schema/${kind}.schema.json`)));
    expect(validate(parse(text))).toBe(true);
  }
});

it("shows a dead end as it is printed", () => {
  const broken = withFlow("gt: 5", "gt: 10");
  const printed = check(broken, "bikes").findings.map((finding) => formatFinding(finding, broken["flows.yaml"]));
  expect(printed).toEqual([/```text\n(.*?)\n```/s.exec(page)[1]]);
});

it("shows the picture that senda map draws", async () => {
  const { stdout } = await senda(sources, "map", "bikes", "--format", "svg");
  await expect(stdout).toMatchFileSnapshot("../../../docs/images/map.svg");
});

it("still draws a flow with a dead end, as Mermaid by default", async () => {
  const { code, stdout } = await senda(withFlow("gt: 5", "gt: 10"), "map", "bikes");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^flowchart TD\n.*more than 10 mm/ms);
});

it("prints findings in place of a map when a name is unknown", async () => {
  const run = await senda(withFlow("to: seal", "to: sael"), "map", "bikes");
  expect(run).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("error unknown-node") });
});

it("names the flow's languages when asked for another", async () => {
  const run = await senda(sources, "map", "bikes", "--language", "fr");
  expect(run).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining("Choose from: en") });
});
