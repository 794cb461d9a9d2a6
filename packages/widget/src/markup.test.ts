import fc from "fast-check";
import { expect, it } from "vitest";
import { parseMarkup } from "./markup.ts";

const spans = (markup) => parseMarkup(markup)[0].items[0];

it("reads bold, and a link inside it", () => {
  expect(spans("Call **[us](tel:+5411) now**.")).toEqual([
    "Call ",
    { bold: [{ href: "tel:+5411", label: ["us"] }, " now"] },
    ".",
  ]);
});

it("reads paragraphs and both kinds of list, with Windows line ends too", () => {
  expect(parseMarkup("One\r\nline\r\n- a\r\n  more\r\n* b\r\n\r\n3. c\r\nEnd")).toEqual([
    { tag: "p", items: [["One\nline"]] },
    { tag: "ul", items: [["a more"], ["b"]] },
    { tag: "ol", start: 3, items: [["c"]] },
    { tag: "p", items: [["End"]] },
  ]);
});

it.each(["https://shop.example/a_(b)", "http://shop.example/", "mailto:a@shop.example", "tel:0800 333"])(
  "links to %s",
  (href) => expect(spans(`[x](${href})`)).toEqual([{ href, label: ["x"] }]),
);

it.each(["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,x", "//shop.example", "/cart"])(
  "keeps only the words of a link to %s",
  (address) => expect(spans(`[x](${address})`)).toEqual(["x"]),
);

it.each(["<b>x</b> &amp;", "2 ** 3", "[a] (b)", "C:\\ants", "-3 degrees", "1.5 litres"])("leaves %s as it is", (text) =>
  expect(spans(text)).toEqual([text]),
);

it("shows an escaped value as it was typed, even inside bold", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."\\*[]().- a1", "**", "[a](https://a.example)"), minLength: 1 });
  fc.assert(
    fc.property(typed, (value) => {
      const [{ bold }, ...rest] = spans(`**${value.replace(/[\\*[\]().-]/g, "\\$&")}**`);
      expect([bold.join(""), rest]).toEqual([value, []]);
    }),
    { seed: 1 },
  );
});

it("starts no list at an escaped mark", () => {
  expect(spans("\\- a\n1\\. b").join("")).toBe("- a\n1. b");
});
