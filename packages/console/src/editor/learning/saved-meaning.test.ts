import { expect, it } from "vitest";
import { savedMeanings } from "./saved-meaning.ts";

it.each([
  ["enum", ["indoor"], "indoor"],
  ["boolean", ["no"], false],
  ["boolean", ["unsure"], "unsure"],
  ["number", ["7.5"], 7.5],
  ["list", ["hall", "bath"], ["hall", "bath"]],
  ["enum", [], undefined],
])("reads an example of a %s under %j as %j, and a case that expects nothing as no answer", (type, keys, asExample) => {
  const held = {
    examples: keys.map((value) => ({ field: "it", value, text: "hm" })),
    cases: [{ text: "hm", asked: "it", facts: {} }],
  };
  expect(savedMeanings(held, { field: "it", type }, { text: "hm", setting: { asked: "it" } })).toEqual({
    asExample,
    asCase: null,
  });
});
