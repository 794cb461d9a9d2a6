import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ENGLISH } from "./english.ts";
import { SPANISH, SPANISH_TITLES } from "./spanish.ts";
import { renderCause, words } from "./words.ts";

const slotsOf = (texts: readonly string[]) => [...new Set(texts.join().match(/\{\w+\}/g))].sort();

it("has every message in Spanish, with its parameters but for those that a library words", () => {
  const differing = Object.entries(ENGLISH).filter(
    ([code, texts]) => String(slotsOf(texts)) !== String(slotsOf(SPANISH[code])),
  );
  expect(differing.map(([code]) => code)).toEqual([
    "syntax/not-yaml",
    "syntax/not-mermaid",
    "schema/stray-file",
    "unknown-value/misfit",
  ]);
  expect(Object.keys(SPANISH).sort()).toEqual(Object.keys(ENGLISH).sort());
});

it.each(["flows", "products", "faq", "tenant", "tests"])(
  "has in Spanish what each pattern of the %s schema asks for",
  (name) => {
    const titles: string[] = [];
    JSON.parse(readFileSync(new URL(`../../../schema/${name}.schema.json`, import.meta.url), "utf8"), (_, part) => {
      if (part?.pattern && part.title) titles.push(part.title);
      return part;
    });
    expect(titles.filter((title) => !SPANISH_TITLES.has(title))).toEqual([]);
  },
);

it("words the parts of a finding in its language, and by their labels", () => {
  const finding = words("dead-end/node", { node: "a", facts: words("part/not-known", { field: "b" }) });
  const label = ({ params }, name: string) => ({ a: "Uno", b: "Dos" })[params[name]];
  expect(renderCause(finding, "es", label).message).toBe(
    SPANISH["dead-end/node"][0].replace("{node}", "Uno").replace("{facts}", "no se sabe Dos"),
  );
});

it.each([
  ["no connection", "sin conexión"],
  ["a private address", "es una dirección privada"],
  ["no answer in time", "no respondió a tiempo"],
  ["ENOTFOUND", "no se encontró su dirección"],
  ["DEPTH_ZERO_SELF_SIGNED_CERT", "no se logró una conexión segura"],
  ["SHOP_TLS_SECRET is not set", "falta su clave"],
  ["HTTP 503", "HTTP 503"],
])("words the stored outcome %s in Spanish", (why, spanish) => {
  expect(renderCause(words("part/shop-unanswered", { why }), "es").message).toContain(`(${spanish})`);
});
