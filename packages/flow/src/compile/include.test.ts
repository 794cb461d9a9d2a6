import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GUIDE, PIXEL } from "../../../../test/support/guide.ts";
import { shopWith, writeProject } from "../../../../test/support/shop.ts";
import { check, loadTenant } from "../index.ts";

const placesOf = ({ findings }) => findings.map(({ code, file, line }) => `${code} ${file.split("/").at(-1)}:${line}`);
const found = (from: string, to: string, file = "flows.yaml") => placesOf(check(shopWith(file, from, to, GUIDE)));
const loaded = (files, root = writeProject({ shop: files })) => loadTenant(root, "shop");

describe("an include", () => {
  it("joins its file to the flow, and to the version", async () => {
    const { version, sources, findings } = await loaded(GUIDE);
    expect([findings, sources, version.flow.nodes.get("jam").file]).toEqual([[], GUIDE, "paper.yaml"]);
    expect((await loaded(shopWith("paper.yaml", "Pull", "Ease", GUIDE))).version.id).not.toBe(version.id);
  });

  it.each([
    ["ink.yaml", "unknown-file/include"],
    ["../other/paper.yaml", "unknown-file/outside"],
    ["/etc/paper.yaml", "unknown-file/outside"],
    ["..\\paper.yaml", "unknown-file/outside"],
    ["tenant.yaml", "unknown-file/not-a-flow"],
    ["flows.yaml", "cycle/includes"],
  ])("of %s is %s, on its line", (name, code) => {
    expect(found("[paper.yaml]", `[paper.yaml, '${name}']`)).toEqual([`${code} flows.yaml:4`]);
  });

  it("that is circular is found in the file that closes the circle", () => {
    expect(found("nodes:", "include: [paper.yaml]\nnodes:", "paper.yaml")).toEqual(["cycle/includes paper.yaml:1"]);
  });

  it("follows no link out of the tenant's folder", async () => {
    const { "paper.yaml": paper, "images/light.png": _, ...rest } = GUIDE;
    const root = writeProject({ shop: { ...rest, "images/other.png": PIXEL } });
    writeFileSync(join(root, "secret.yaml"), paper);
    symlinkSync(join(root, "secret.yaml"), join(root, "flows/shop/paper.yaml"));
    expect(placesOf(await loaded({}, root))).toContain("unknown-file/outside flows.yaml:4");
  });

  it("shows both places of a name that is defined twice", () => {
    const { findings } = check(shopWith("paper.yaml", "nodes:", "nodes:\n  fixed: { say: Hi }", GUIDE));
    expect(findings).toMatchObject([
      { file: "flows/shop/paper.yaml", line: 2, params: { place: "flows/shop/flows.yaml:8" } },
    ]);
  });

  it("is missed, with a warning, when a flow file lies beside the others", async () => {
    const result = await loaded({ ...GUIDE, "ink.yaml": "nodes: { ink: { say: Hi } }" });
    expect([placesOf(result), Object.keys(result.sources).length]).toEqual([
      ["ignored-file/not-included ink.yaml:1"],
      3,
    ]);
  });
});

describe("a picture", () => {
  it.each([
    ["images/dark.png", "unknown-file/picture"],
    ["images/../../other/images/light.png", "unknown-file/picture-outside"],
    ["images/light.svg", "unknown-file/not-a-picture"],
  ])("at %s is %s", (name, code) => {
    expect(found("images/light.png", name)).toEqual([`${code} flows.yaml:6`]);
  });

  it.each([
    ["too large", Buffer.concat([Buffer.from(PIXEL, "base64"), Buffer.alloc(2 ** 21)]), "schema/picture-too-large"],
    ["a page", Buffer.from("<html><script>"), "unknown-file/not-a-picture"],
  ])("that is %s is refused", async (_, bytes, code) => {
    const result = await loaded({ ...GUIDE, "images/light.png": bytes.toString("base64") });
    expect(placesOf(result)).toEqual([`${code} flows.yaml:6`]);
  });
});

describe("a way back", () => {
  it.each([
    ["at_most: 2", "at_most: 6", "schema"],
    ["at_most: 2", "at_most: 0", "schema"],
    [", then: person", "", "schema/half-a-way-back"],
    ["{ to: light, at_most: 2, then: person }", "light", "cycle"],
    ["to: light", "to: pull", "cycle/not-back"],
    ["then: person", "then: nobody", "unknown-node"],
  ])("with %j as %j is an error", (from, to, code) => {
    expect(found(from, to)).toContainEqual(expect.stringMatching(new RegExp(`^${code}.* flows.yaml:7`)));
  });

  it("is refused when it would unroll past the limit on nodes", () => {
    const steps = Array.from(
      { length: 60 },
      (_, at) => `  n${at}: { try: Go, worked: n${at + 1}, failed: { to: n0, at_most: 5, then: n60 } }`,
    );
    const { findings } = check({
      "flows.yaml": `format: 1\nname: A\nstart: n0\nnodes:\n${steps.join("\n")}\n  n60: { say: Bye }`,
    });
    expect(findings).toMatchObject([{ code: "too-complex/ways-back", params: { count: 61 + 60 * 300 } }]);
  });
});
