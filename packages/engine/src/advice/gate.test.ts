import { expect, it } from "vitest";
import { codesOf } from "../../../../test/support/customer.ts";
import { dialogue } from "../../../../test/support/dialogue.ts";
import { shopWith, versionOf } from "../../../../test/support/shop.ts";

const shop = versionOf();
const TO_POWDER = { location: "outdoor", can_find_nest: true, pets: false };
const ofUsage = (product_id: string | null) => ({ route: "faq", faq_id: "usage", product_id }) as const;

it.each([
  ["is no longer active", shopWith("products.yaml", "id: nest_powder,", "id: nest_powder, active: false,")],
  ["is gone", shopWith("flows.yaml", "nest_powder", "dust", shopWith("products.yaml", "nest_powder", "dust"))],
  ["has a stricter rule", shopWith("flows.yaml", "only_if: { pets: false }", "only_if: { location: indoor }")],
  [
    "has a rule on a field that the conversation never had",
    shopWith(
      "flows.yaml",
      "only_if: { pets: false }",
      "only_if: { pond: { known: false } }",
      shopWith("flows.yaml", "fields:\n", "fields:\n  pond: { type: boolean, label: Pond }\n"),
    ),
  ],
])("withholds a product that, in the live version, %s", (_, live) => {
  const talk = dialogue(shop);
  talk.context.live = versionOf(live);
  const { state, effects } = talk.press(TO_POWDER);
  expect(state).toMatchObject({ product_ids: [], status: "handed_off", handoff_reason: "product_unavailable" });
  expect(effects).toHaveLength(1);
  expect(codesOf(talk.type({}, ofUsage("nest_powder")))).toEqual(["product_withheld"]);
});

it("shows the live version's warnings on an older conversation's card", () => {
  const talk = dialogue(shop);
  talk.context.live = versionOf(shopWith("products.yaml", "powder-warning", "newer-warning"));
  expect(talk.press(TO_POWDER).messages[0]?.products?.[0]?.warnings).toBe("newer-warning");
});

it("enforces a safety rule even in a flow that walks past it", () => {
  const careless = versionOf(shopWith("flows.yaml", "otherwise: true, to: bait", "otherwise: true, to: powder"));
  expect(dialogue(careless).press({ ...TO_POWDER, pets: "unsure" }).state.product_ids).toEqual([]);
});

it("answers an FAQ about the product named, else the one recommended, and only through the gate", () => {
  const talk = dialogue(shop);
  const answer = (product: string | null) => talk.type({}, ofUsage(product)).messages[0];
  expect(answer(null)?.code).toBe("product_needed");
  expect(answer("nest_powder")?.code).toBe("product_withheld");
  expect(answer("sugar_gel")).toMatchObject({ kind: "faq", faq_id: "usage", text: "gel-usage" });
  talk.press(TO_POWDER);
  expect(answer(null)?.text).toBe("powder-usage");
});

it("applies an answer and answers the question attached to it", () => {
  const { messages, state } = dialogue(shop).type({ location: "indoor" }, ofUsage(null));
  expect([state.product_ids, messages.map(({ kind }) => kind)]).toEqual([["sugar_gel"], ["products", "faq"]]);
});
