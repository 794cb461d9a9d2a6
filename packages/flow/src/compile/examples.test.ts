import { expect, it } from "vitest";
import { SHOP } from "../../../../test/support/shop.ts";
import { compile } from "./compile.ts";

const compiled = (text: string) => compile({ ...SHOP, "examples.yaml": text });

it("reads each value by its field's type", () => {
  const { version, findings } = compiled(
    "pets: { sí: un perro, unsure: [ni idea] }\nnest_depth: { 10: [diez] }\nrooms:",
  );
  expect(findings).toEqual([]);
  expect(version.flow.examples).toEqual([
    { field: "pets", value: true, text: "un perro" },
    { field: "pets", value: "unsure", text: "ni idea" },
    { field: "nest_depth", value: 10, text: "diez" },
  ]);
});

it.each([
  ["a field that is gone", "pest: { true: [a] }"],
  ["a value that is gone", "location: { roof: [a] }"],
  ["a text field", "notes: { a: [b] }"],
  ["messages under no value", "location: [a, b]"],
  ["a message with an unquoted colon", "location: { indoor: [{ look: here }] }"],
])("leaves out %s with a warning on its line, and keeps the rest", (_, line) => {
  const { version, findings } = compiled(`pets: { true: [a dog] }\n${line}`);
  expect(findings).toMatchObject([{ rule: "ignored-example", severity: "warning", line: 2 }]);
  expect(version.flow.examples).toEqual([{ field: "pets", value: true, text: "a dog" }]);
});

it.each(["pets: [", "- a list", "just words"])("still runs the flow when the file is %j", (text) => {
  const { version, findings } = compiled(text);
  expect([version.flow.examples, findings[0].rule]).toEqual([[], "ignored-example"]);
});
