import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { VIEWS } from "../../packages/console/src/editor/view-groups.ts";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { openView } from "../support/editor.ts";
import { CHECKOUT, type Server, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

const SECTIONS = {
  inbox: "answer",
  sessions: "conversations",
  leads: "leads",
  drafts: "describe",
  stock: "stock",
  analytics: "figures",
  settings: "settings",
  accounts: "accounts",
  log: "accounts",
  editor: "questions",
};

const TABS = {
  flow: "questions",
  fields: "questions",
  safety: "safety",
  languages: "languages",
  catalogue: "catalogue",
  products: "products",
  faq: "products",
  learning: "teach",
  history: "publish",
  yaml: "tests",
  launch: "launch",
};

let server: Server;
let browser: Browser;

beforeAll(async () => {
  const root = writeProject({ shop: SHOP });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "shop", "owner", ["owner"]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const attributes = (page: Page, selector: string, name: string) =>
  page.$$eval(selector, (all, key) => all.map((one) => one.getAttribute(key)), name);

it.each(["en", "es"])("opens the help of every section and tab on a phone, in %s", async (language) => {
  const { page } = await openConsole(browser, server, { ...PHONE, locale: language });
  await signIn(page, "owner");
  async function helpOpens(name: string) {
    const [help] = await Promise.all([page.context().waitForEvent("page"), page.tap(".help-link")]);
    await help.waitForSelector(`html[lang=${language}] .help-page h1`);
    expect(basename(help.url(), ".html")).toBe(name);
    await help.close();
  }

  expect((await attributes(page, "[data-nav]", "data-nav")).sort()).toEqual(Object.keys(SECTIONS).sort());
  for (const [section, name] of Object.entries(SECTIONS)) {
    await page.tap(`[data-nav=${section}]`);
    await page.waitForSelector(section === "editor" ? "[data-tab=flow]" : `[data-section=${section}] h1`);
    await helpOpens(name);
  }
  expect(VIEWS.filter((view) => !(view in TABS))).toEqual(["signs"]);
  for (const [tab, name] of Object.entries(TABS)) {
    await openView(page, tab);
    await page.waitForSelector(`[data-tab=${tab}][aria-selected=true]`);
    await helpOpens(name);
  }
});

it.each(["en", "es"])(
  "serves every page in %s with its pictures, to a phone that is not signed in",
  async (language) => {
    const { page, troubles } = await openConsole(browser, server, PHONE);
    const written = readdirSync(join(CHECKOUT, "docs/staff", language)).filter((file) => file.endsWith(".md"));
    // A set is also iterated over what is added meanwhile, so this follows every link.
    const reached = new Set(["README.html"]);
    for (const name of reached) {
      await page.goto(`${server.url}/admin/help/${language}/${name}`);
      expect(await page.locator(".help-page h1").count(), name).toBe(1);
      expect(await page.textContent("main"), name).not.toMatch(/\*\*|\]\(|\|/);
      const widths = await page.$$eval("img", (pictures) => pictures.map((picture) => picture.naturalWidth));
      expect(widths.length > 0, name).toBe(name !== "README.html");
      expect(widths, name).not.toContain(0);
      await look(page, `help-${language}-${name}`, true);
      for (const link of await attributes(page, "a:not(:has(img))", "href")) reached.add(link);
    }
    expect([...reached].sort()).toEqual(written.map((file) => file.replace(".md", ".html")).sort());
    expect(troubles).toEqual([]);
  },
);

it("shows the help in the theme that was chosen in the console", async () => {
  const { page } = await openConsole(browser, server, { colorScheme: "light" });
  await page.selectOption("[name=theme]", "dark");
  await page.goto(`${server.url}/admin/help/en/README.html`);
  expect(await page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("dark");
});
