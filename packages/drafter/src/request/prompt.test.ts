import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { check, schemaOf } from "#flow";
import { type GenerateRequest, scriptedModel } from "#model";
import { SHOP } from "../../../../test/support/shop.ts";
import { askModel } from "./ask-model.ts";
import { firstState } from "./first-state.ts";
import { offeredProducts, readProducts } from "./offered-products.ts";

async function requestFor(before: Record<string, string>) {
  const requests: GenerateRequest[] = [];
  const model = scriptedModel(Object, (request) => requests.push(request));
  await askModel(model, firstState({ tenant: "shop", description: "Help", before }));
  return requests[0];
}

const partsOf = (value: unknown) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : [];

it.each([
  ["a new flow", {}],
  ["a change", SHOP],
])("tells the model every key of the format for %s", async (_, before) => {
  const { system } = await requestFor(before);
  const keys = partsOf([schemaOf("flows"), schemaOf("faq")]).flatMap(({ properties = {} }) => Object.keys(properties));
  expect(keys).toContain("never_together");
  expect(keys.filter((key) => !new RegExp(`^ *- ${key}[: ]`, "m").test(system))).toEqual([]);
});

it("asks for a reply that every provider can enforce: closed, all required, and with no union or reference", async () => {
  const parts = partsOf((await requestFor({})).schema);
  expect(parts.filter((part) => part.anyOf || part.oneOf || part.$ref)).toEqual([]);
  for (const { properties, ...object } of parts.filter(({ type }) => type === "object"))
    expect(object).toMatchObject({ required: Object.keys(properties), additionalProperties: false });
});

it("shows the model an example that passes the check", () => {
  const [, flow] = /```yaml\n(.*)```/s.exec(readFileSync(new URL("./prompts/format-3.md", import.meta.url), "utf8"));
  const sources = { "flows.yaml": `format: 1\n${flow}`, "products.csv": "id,name,price,size\nenamel,Enamel,9,1 L\n" };
  expect(check(sources).findings).toEqual([]);
});

it("fits a large catalogue into its budget, with what the shop names, every category, and the others' warnings", () => {
  const rows = Array.from(
    { length: 2_000 },
    (_, at) => `p${at},Item ${at},Kind ${at % 10},SKU${at},${at % 7},${at % 10 === 3 ? "Toxic to cats." : ""}`,
  );
  const products = readProducts(
    { "products.csv": ["id,name,category,sku,litres,warnings", ...rows].join("\n") },
    "shop",
  );
  const { text, ids, unseen } = offeredProducts(products, "Always offer item 1999.", 4_000);
  expect([text.length < 4_400, ids[0], text.includes("SKU")]).toEqual([true, "p1999", false]);
  expect(new Set(ids.map((id) => id.at(-1))).size).toBe(10);
  expect(text).toMatch(/litres, 7 different[\s\S]*Toxic to cats\. \(\d+; Kind 3\)/);
  expect(unseen).toEqual([{ code: "part/draft-products-unseen", params: { shown: ids.length, total: 2_000 } }]);
});
