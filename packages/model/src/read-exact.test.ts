import { describe, expect, it } from "vitest";
import { field, message, shop } from "./fixtures/shop.ts";
import { readExact } from "./read-exact.ts";

const labelled = (labels) => ({ values: new Map(Object.entries(labels).map(([key, label]) => [key, { label }])) });
const version = shop([
  field("brakes", "enum", {
    ...labelled({
      disc: { en: "Disc", es: "Freno hidráulico" },
      rim: { en: "Rim" },
      a: { en: "Other" },
      b: { en: "other." },
      twelve: { en: "12" },
      mark: { en: "?" },
    }),
  }),
  field("plants", "list", labelled({ roses: { en: "Roses" }, herbs: { en: "Herbs" } })),
  field("pets", "boolean"),
  field("area", "number"),
  field("nests", "number", { min: 0, integer: true }),
  field("street", "text", { maxLength: 30 }),
]);
const read = (text, asked, language = "en", more = {}) =>
  readExact(message(text, asked, { version, language, ...more }));
const answerTo = (...args) => read(...args)?.reading.updates[0].value;

describe("a message that is exactly an answer", () => {
  it.each([
    ["Disc", "brakes", "en", "disc"],
    ["  dISC!! ", "brakes", "en", "disc"],
    ["¡freno  hidraulico!", "brakes", "es", "disc"],
    ["Freno hidra\u0301ulico…", "brakes", "es", "disc"],
    ["12", "brakes", "en", "twelve"],
    ["roses.", "plants", "en", ["roses"]],
    ["none of these", "plants", "en", []],
    ["si", "pets", "es", true],
    ["NO.", "pets", "es", false],
    ["I don’t know", "pets", "en", "unsure"],
    ["no se", "area", "es", "unsure"],
    ["2,500", "area", "en", 2500],
    ["2.500", "area", "es", 2500],
    ["2.5", "area", "es", 2.5],
    ["0.500", "area", "es", 0.5],
    ["25,00", "area", "en", 25],
    ["١٢", "nests", "ar", 12],
    ["2,500", "area", "es-MX", 2500],
    ["1.234.567,25", "area", "es_AR", 1234567.25],
    ["2 500,5", "area", "fr", 2500.5],
    ["2500.", "area", "en", 2500],
    [".5", "area", "en", 0.5],
    ["−4", "area", "en", -4],
    ["0", "nests", "en", 0],
  ])("takes %j at %s in %s", (text, asked, language, value) => {
    expect(read(text, asked, language)).toMatchObject({
      calls: 0,
      errors: [],
      reading: { route: "diagnose", updates: [{ field: asked, value, certain: true }] },
    });
  });

  it.each([
    ["not disc", "brakes", "en"],
    ["disc rim", "brakes", "en"],
    ["other", "brakes", "en"],
    ["1 2", "brakes", "en"],
    ["...", "brakes", "en"],
    ["yes", "brakes", "en"],
    ["Disc", "pets", "en"],
    ["yes", "pets", "es"],
    ["no, yes", "pets", "en"],
    ["1", "pets", "en"],
    ["I'd rather not say", "pets", "en"],
    ["1 2", "area", "en"],
    ["2-3", "area", "en"],
    ["2²", "area", "en"],
    ["1e3", "area", "en"],
    ["-", "area", "en"],
    ["3 metres", "area", "en"],
    ["9".repeat(400), "area", "en"],
    ["12", "street", "en"],
  ])("leaves %j at %s in %s to the model", (text, asked, language) => {
    expect(read(text, asked, language)).toBeUndefined();
  });

  it.each([
    ["2,500", "es"],
    ["2.500", "en"],
    ["2.500", "xx"],
  ])("has %j confirmed in %s, where it may be either of two numbers", (text, language) => {
    expect(read(text, "area", language).reading.updates).toMatchObject([{ value: 2.5, certain: false }]);
  });

  it("leaves a label to the model when nothing is asked", () => {
    expect(read("Disc", "brakes", "en", { asked: null })).toBeUndefined();
  });

  it("refuses a number outside its field, so that the customer is told what fits", () => {
    expect(read("-1", "nests").reading).toMatchObject({ updates: [], refused: ["nests"] });
  });

  it("takes the shop's own word for yes, and the stock one too", () => {
    const reworded = { ...version, flow: { ...version.flow, phrases: new Map([["yes", { en: "Aye" }]]) } };
    expect(["aye", "yes"].map((text) => answerTo(text, "pets", "en", { version: reworded }))).toEqual([true, true]);
  });
});

it("takes a typed yes for the suggestion on the screen, and for nothing when there is none", () => {
  const suggesting = (field, suggested) => ({ asked: { field, text: "?", suggested } });
  expect(answerTo("Sí", "brakes", "es", suggesting("brakes", "rim"))).toBe("rim");
  expect(answerTo("no", "brakes", "es", suggesting("brakes", "rim"))).toBeUndefined();
  expect(answerTo("yes", "pets", "en", suggesting("pets", false))).toBe(true);
  expect(answerTo("yes", "brakes")).toBeUndefined();
});
