import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { walk } from "#engine";
import { check, compile, formatFinding } from "./index.ts";

const folder = new URL("../fixtures/bad/", import.meta.url);
const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
const fixture = (name) => readFileSync(new URL(name, folder), "utf8");
const sourcesOf = (flow) => ({ "flows.yaml": flow, "products.yaml": "- { id: gel, name: Gel }" });

describe("a bad flow", () => {
  it.each(names)("%s gives the findings written beside it", async (name) => {
    const rule = name.replace(".yaml", "");
    const { version, findings } = check(sourcesOf(fixture(name)));
    expect(new Set(findings.map((finding) => finding.rule))).toEqual(new Set([rule]));
    expect(version === null).toBe(findings[0].severity === "error");
    const printed = findings.map((finding) => `${formatFinding(finding, fixture(name))}\n`).join("");
    await expect(printed).toMatchFileSnapshot(`../fixtures/bad/${rule}.txt`);
  });

  it.each(["missing-example", "bad-outcome"])("still reopens when only %s would stop its publishing", (rule) => {
    expect(compile(sourcesOf(fixture(`${rule}.yaml`)))).toMatchObject({ version: expect.any(Object), findings: [] });
  });

  it("reports mistakes of every context in one pass", () => {
    const flow = `${fixture("missing-example.yaml")}  d: { say: Hi, next: d, hlep: x }\n  e: { recommend: x, next: z }`;
    const rules = check(sourcesOf(flow)).findings.map(({ rule }) => rule);
    expect(new Set(rules)).toEqual(new Set(["missing-example", "cycle", "schema", "unknown-product", "unknown-node"]));
  });
});

describe("any input", () => {
  const page = readFileSync(new URL("../../../docs/flows/format.md", import.meta.url), "utf8");
  const block = (start) =>
    page
      .split("```")
      .find((part) => part.startsWith(start))
      .replace(/^.*\n/, "");
  const good = { "flows.yaml": block("yaml\n# flows"), "products.csv": block("csv"), "faq.yaml": block("yaml\n# faq") };
  const pieces = [..."{}[]:,-&*!|>\"'#?\n\t;“", "", "null", "[]", "{}", "[[]]", "{ a: b }", "&x", "*x", "<<", "1e999"];
  const words = ["__proto__", "constructor", "unsure", "any", "count", "not", "has", "true", "0", "id", "cut", "seal"];
  const edit = fc.tuple(fc.nat(1e6), fc.constantFrom(...pieces, ...words));

  it("gives findings or a flow that can be walked, and never throws", () => {
    const outcomes = new Set();
    const damage = fc.tuple(
      fc.constantFrom("flows.yaml", ...Object.keys(good)),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
    );
    const property = fc.property(damage, ([name, edits]) => {
      const tokens = good[name].split(/(\{[^{}\n]*\}|\[[^[\]\n]*\]|\w+)/);
      for (const [position, piece] of edits) tokens[position % tokens.length] = piece;
      const { version, findings } = check({ ...good, [name]: tokens.join("") });
      expect(version === null).toBe(findings.some(({ severity }) => severity === "error"));
      for (const finding of findings) expect(formatFinding(finding, tokens.join(""))).not.toMatch(/undefined|NaN/);
      if (version) walk(version.flow, { trouble: "flat", cut: 1, tubeless: true });
      outcomes.add(findings[0]?.rule ?? "clean");
    });
    fc.assert(property, { seed: 2, numRuns: 400 });
    expect([...outcomes]).toEqual(expect.arrayContaining(["clean", "syntax", "schema", "unknown-field"]));
  });

  it("gives an error for random text", () => {
    const noise = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string({ unit: fc.constantFrom(...pieces, ...words, " ") }),
    );
    const property = fc.property(noise, (text) => {
      expect(check({ "flows.yaml": text, "products.csv": `id,name\n${text}`, "faq.yaml": text }).version).toBeNull();
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
