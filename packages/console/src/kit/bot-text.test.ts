import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it, vi } from "vitest";
import { BotText } from "./bot-text.tsx";

vi.mock("./language.ts", () => ({
  defineStrings:
    ({ en }) =>
    () =>
      en,
}));

const html = (markup: string) => renderToStaticMarkup(createElement(BotText, { message: { text: "", markup } }));

it("draws bold, lists and links", () => {
  expect(html("**Call [911](tel:911)**")).toMatch(/<strong>Call <a href="tel:911"[^>]*>911<\/a><\/strong>/);
  expect(html("Steps:\n- one\n- two")).toContain(
    '<p dir="auto">Steps:</p><ul dir="auto"><li>one</li><li>two</li></ul>',
  );
});

it("draws code and pictures", () => {
  expect(html("Type `**a**`\n```\n<b>\n```")).toMatch(/<code[^>]*>\*\*a\*\*<\/code>.*<pre>&lt;b&gt;<\/pre>/);
  expect(html("![an ant](https://example.com/x.png)")).toContain('<img src="https://example.com/x.png" alt="an ant"');
});

it("leaves HTML and a customer's escaped words as text", () => {
  expect(html("<b>hi</b> & co")).toContain("&lt;b&gt;hi&lt;/b&gt; &amp; co");
  expect(html("\\*\\*no\\*\\* \\[a\\]\\(https\\://example\\.com\\)")).toContain("**no** [a](https://example.com)");
});

it("links nothing but a written link to the web, a phone or a mailbox", () => {
  expect(html("[press](javascript:alert(1))")).not.toContain("<a");
  expect(html("You wrote <https://example.com>")).toMatch(/&lt;<a href="https:..example.com."/);
});
