import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { STEPS } from "./compile/steps.ts";
import { SEVERITIES } from "./findings/finding.ts";
import { Reporter } from "./findings/report.ts";
import { check, compile } from "./index.ts";
import { readSettings } from "./settings.ts";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const page = read("docs/flows/format.md");
const files = Object.fromEntries(
  [...page.matchAll(/```yaml\n# (\S+)\n(.*?)```/gs)].map(([, name, text]) => [name, text]),
);
const { "tenant.yaml": settings, ...sources } = files;

it("has examples that check clean together, with either catalogue", () => {
  const { "products.yaml": _, ...rest } = sources;
  expect(check(sources).findings).toEqual([]);
  expect(check({ ...rest, "products.csv": /```csv\n(.*?)```/s.exec(page)[1] }).findings).toEqual([]);
  const report = new Reporter();
  expect(readSettings("tenant.yaml", settings, ["en"], report).origins).toEqual(["https://shop.example"]);
  expect(report.findings).toEqual([]);
});

it.each(["flows", "products", "faq", "tenant"])("has a %s.yaml that an editor accepts with the schema", (name) => {
  const validate = new Ajv({ strictTypes: false }).compile(JSON.parse(read(`schema/${name}.schema.json`)));
  expect(validate(parse(files[`${name}.yaml`]))).toBe(true);
});

it("has a schema with the kinds of step that compile, and with their keys and no others", () => {
  const { description, properties } = JSON.parse(read("schema/flows.schema.json")).definitions.node;
  expect(new Set(/\((.*?)\)/.exec(description)[1].split(/, | or /))).toEqual(new Set(STEPS.keys()));
  const ofSteps = [...STEPS].flatMap(([kind, { keys }]) => [kind, ...keys]);
  expect(new Set(Object.keys(properties))).toEqual(new Set([...ofSteps, "image", "alt", "result", "feedback_after"]));
});

it("lists conditions that compile", () => {
  const conditions = [...page.matchAll(/^\| `(\{.*\})` \|/gm)].map(([, when]) => `  - { when: ${when}, to: visit }\n`);
  expect(conditions).toHaveLength(9);
  const flow = sources["flows.yaml"].replace("guards:\n", `guards:\n${conditions.join("")}`);
  expect(compile({ ...sources, "flows.yaml": flow }).version.flow.guards).toHaveLength(10);
});

it("lists every rule with its severity", () => {
  const listed = Object.entries({ error: "Errors", warning: "Warnings" }).flatMap(([severity, heading]) => {
    const section = page.split(`### ${heading}\n`)[1].split("\n#")[0];
    const terms = section.match(/^- [^:]+/gm).join();
    return [...terms.matchAll(/`([a-z-]+)`/g)].map(([, name]) => [name, severity]);
  });
  expect(Object.fromEntries(listed)).toEqual(SEVERITIES);
});

it.each(["steps", "guides", "waiting"])("has an example in %s.md that checks clean", (name) => {
  const flow = /```yaml\n(.*?)```/s.exec(read(`docs/flows/${name}.md`))[1];
  expect(check({ "flows.yaml": flow }).findings).toEqual([]);
});

it("has an example of a selector in a closed flow that checks clean", () => {
  const [, flow, products] = /# flows.yaml\n(.*?)```.*?```csv\n(.*?)```/s.exec(read("docs/flows/catalogue.md"));
  expect(check({ "flows.yaml": flow, "products.csv": products }).findings).toEqual([]);
});

it("has an example of a diagnosis from a table that checks clean", () => {
  const [, flow, table] = /```yaml\n(.*?)```.*?```csv\n(.*?)```/s.exec(read("docs/flows/tables.md"));
  expect(check({ "flows.yaml": flow, "pests.csv": table }).findings).toEqual([]);
});
