import { expect, it } from "vitest";
import { message } from "./fixtures/shop.ts";
import { scriptedModel } from "./scripted-model.ts";

it("validates what the script returns", async () => {
  const updates = ["pets", "email"].map((field) => ({ field, value: "true", quote: "dog" }));
  expect(await scriptedModel(async () => ({ route: "diagnose", updates })).read(message("a dog"))).toMatchObject({
    reading: { updates: [{ field: "pets", value: true }] },
    errors: [{ code: "field_not_offered" }],
  });
});

it("turns a script that throws into a model that is down", async () => {
  const result = await scriptedModel(() => Promise.reject(new Error("down"))).read(message("a dog"));
  expect(result).toMatchObject({ reading: null, errors: [{ code: "model_failed" }] });
});
