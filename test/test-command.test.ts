import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadTenant } from "#flow";
import { runTests } from "#harness";
import { modelServer } from "./support/model-server.ts";
import { CHECKOUT, runSenda, scratchFolder } from "./support/serve.ts";
import { SHOP, shopWith, writeProject } from "./support/shop.ts";

const withGolden = (product: string) => ({
  ...SHOP,
  "tests/a.yaml": `- { name: indoors, turns: [{ say: all over the sink, expect: { product_ids: [${product}] } }] }`,
});
const root = writeProject({ shop: withGolden("sugar_gel") });

it("covers every edge of jardin, and passes its golden conversations and the manual's", async () => {
  const { version, sources } = await loadTenant(CHECKOUT, "jardin");
  const manual = readFileSync(join(CHECKOUT, "docs/flows/testing.md"), "utf8");
  const [, example] = /```yaml\n(# flows\/.*?)```/s.exec(manual);
  const { cases, edges } = await runTests("jardin", version, { ...sources, "tests/example.yaml": example });
  expect(cases.filter(({ passed }) => !passed)).toEqual([]);
  expect(cases.map(({ id }) => id)).toContainEqual(expect.stringContaining("golden:tests/example.yaml"));
  expect(edges.covered).toBe(edges.total);
}, 120_000);

it("fails a wrong expectation, writes the reports, and sees it mended in the next run", async () => {
  const out = join(scratchFolder(), "new", "report");
  const wrong = await runSenda(["test", "--root", writeProject({ shop: withGolden("dry_bait") }), "--report", out]);
  expect([wrong.code, wrong.stdout]).toEqual([1, expect.stringContaining("flows/shop/tests/a.yaml:1")]);
  expect(readFileSync(join(out, "junit.xml"), "utf8")).toContain('failures="1"');
  expect(readFileSync(join(out, "summary.txt"), "utf8")).toMatch(/FAIL .* ms {2}indoors/);

  const right = await runSenda(["test", "--root", root, "--json", "--report", out, "--against", out]);
  const report = JSON.parse(right.stdout);
  expect([right.code, report.paths, report.edges]).toEqual([0, { total: 4, passed: 4 }, { total: 6, covered: 6 }]);
  expect(report.changes).toMatchObject({ broke: [], mended: [{ name: "indoors" }] });
  expect(JSON.parse(readFileSync(join(out, "report.json"), "utf8"))).toEqual(report);
});

it("fails an edge with no example, and still tests the other tenants", async () => {
  const broken = shopWith("flows.yaml", ", example_message: on my roses", "");
  const { code, stdout } = await runSenda(["test", "--root", writeProject({ broken, shop: SHOP }), "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ findings: [{ rule: "missing-example" }], paths: { passed: 4 } });
});

const file = join(scratchFolder(), "notes.txt");
writeFileSync(file, "notes");

it.each([
  [["--live"], "SENDA_MODEL"],
  [["--against", file], "not JSON"],
  [["--against", scratchFolder()], "report.json: it does not exist"],
  [["--report", file], "a file stands where a folder is needed"],
])("exits 2 and names the cause for %j", async (args, cause) => {
  const { code, stdout, stderr } = await runSenda(["test", "--root", root, ...args]);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(cause)]);
});

it.each([
  ["misreads", { route: "off_topic", updates: [] }, 1],
  ["refuses the key", { status: 401 }, 2],
])("does not pass live with a model that %s", async (_, reply, exit) => {
  const server = await modelServer(() => reply);
  const env = { SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: server.url };
  const { code, stderr } = await runSenda(["test", "--root", root, "--live"], { env });
  await server.close();
  expect(code).toBe(exit);
  expect(stderr).not.toContain("    at ");
  expect(server.requests.map(({ text }) => text)).toContain("all over the sink");
});
