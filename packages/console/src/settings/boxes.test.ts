import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { NOBODY, settingOf, textOf } from "./box-text.ts";
import { boxesOf, GROUPS } from "./boxes.ts";
import { patchOf, shortenedRetention } from "./patch.ts";
import { boxOf } from "./refusals.ts";

const BOXES = boxesOf(GROUPS, ["es", "en"], ["orders"]);
const box = (key: string) => BOXES.find((each) => each.key === key);
const patch = (edits: Record<string, string>, saved = {}) => patchOf(BOXES, edits, { secrets: [], ...saved }, "es");

function keysOf({ properties, additionalProperties }, path: string[] = []): string[] {
  if (properties) return Object.entries(properties).flatMap(([key, inner]) => keysOf(inner, [...path, key]));
  return additionalProperties ? keysOf(additionalProperties, [...path, "orders"]) : [path.join(".")];
}

it("has a box for every key of the schema, and for nothing else", () => {
  const schema = JSON.parse(readFileSync("schema/tenant.schema.json", "utf8"));
  // Senda keeps `public_only` itself.
  const keys = keysOf(schema).filter((key) => key !== "public_only");
  const boxed = BOXES.map(({ key, id }) => (id === "emergency_text.*" ? "emergency_text" : key));
  expect(new Set(boxed)).toEqual(new Set(keys));
});

it("keeps every variable among the operator's boxes", () => {
  expect(BOXES.filter(({ key, group }) => key.endsWith("_env") && group !== "operator")).toEqual([]);
});

it.each([
  [
    "origins",
    " tienda.example,\r\n\r\nhttp://localhost:8080 *",
    ["https://tienda.example", "http://localhost:8080", "*"],
  ],
  ["notify.email", "ana@shop.test; ben@shop.test\n", ["ana@shop.test", "ben@shop.test"]],
  ["notify.monthly_report", NOBODY, []],
  ["notify.monthly_report", "", null],
  ["closed", "2030-01-01\n\n2030-05-01", ["2030-01-01", "2030-05-01"]],
  ["theme.accent", "2F6B3A", "#2F6B3A"],
  ["theme.radius", "0", 0],
  ["retention_days", "1.000", "1.000"],
  ["notify.remind_after_minutes", "2,5", 2.5],
  ["notify.remind_after_minutes", "1,440", "1,440"],
  ["whatsapp.phone_number_id", "10550000000000000001", "10550000000000000001"],
  ["webhook.url", "javascript:alert(1)", "javascript:alert(1)"],
  ["name", " \u00a0", null],
])("reads %s from %j", (key, text, setting) => {
  expect(settingOf(box(key), text)).toEqual(setting);
});

it("shows a list as it can be typed again", () => {
  const saved = { secrets: [], hours: { mon: ["9-13", "16-20"] }, origins: ["https://a.test", "https://b.test"] };
  expect([textOf(box("hours.mon"), saved), textOf(box("origins"), saved)]).toEqual([
    "9-13, 16-20",
    "https://a.test\nhttps://b.test",
  ]);
});

describe("a patch", () => {
  it("names only the boxes that changed", () => {
    const saved = { theme: { accent: "red", font: "Georgia" }, hours: { mon: "9-13", tue: "9-13" } };
    expect(patch({ "theme.accent": "teal", "hours.tue": "" }, saved)).toEqual({
      theme: { accent: "teal" },
      hours: { tue: null },
    });
  });

  it("leaves out what was typed in a group that is not shown", () => {
    const edits = { name: "Sol", retention_days: "1" };
    expect(patchOf(boxesOf(["shop"], [], []), edits, { secrets: [] }, "es")).toEqual({ name: "Sol" });
  });

  it("keeps a plain emergency text when another language is added", () => {
    expect(patch({ "emergency_text.en": "Call 112" }, { emergency_text: "Llama al 112" })).toEqual({
      emergency_text: { es: "Llama al 112", en: "Call 112" },
    });
  });

  it("removes the whole of what has lost its address", () => {
    const saved = { whatsapp: { phone_number_id: "1" }, endpoints: { orders: { url: "https://a.test" } } };
    const edits = { "whatsapp.phone_number_id": "", "whatsapp.template": "x", "endpoints.orders.url": "" };
    expect(patch(edits, saved)).toEqual({ whatsapp: null, endpoints: { orders: null } });
  });

  it("stops fetching a feed without losing the currency, or keeping the feed's key", () => {
    expect(patch({ "catalogue.url": "" }, { catalogue: { url: "https://a.test", currency: "ARS" } })).toEqual({
      catalogue: { url: null, secret: null },
    });
  });
});

it.each([
  [undefined, 30, 30],
  [90, 30, 30],
  [30, 90, undefined],
  [30, null, undefined],
  [30, undefined, undefined],
])("asks before retention goes from %s to %s days only if that erases", (before, after, asked) => {
  expect(shortenedRetention({ retention_days: after }, { secrets: [], retention_days: before })).toBe(asked);
});

it.each([
  ["hours.tue", "hours.tue"],
  ["hours", "hours.mon"],
  ["origins.1", "origins"],
  ["", undefined],
])("puts a fault of %j beside %s", (key, beside) => {
  expect(boxOf(BOXES, { key })?.key).toBe(beside);
});
