import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look as lookAt, openConsole, signIn } from "../support/console.ts";
import { adminOf, openView } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { type Server, startServer } from "../support/serve.ts";
import { workbookOf } from "../support/workbook.ts";

let server: Server;
let browser: Browser;
let page: Page;
let troubles: string[];

const call: ReturnType<typeof adminOf>["call"] = (...given) => adminOf(server, "jardin").call(...given);
const liveVersion = () => adminOf(server, "jardin").liveVersion();
const act = (action: string) => page.click(`[data-action=${action}]`);
const checked = (state: string) => page.waitForSelector(`[data-check=${state}]`);
const closed = () => page.waitForSelector("dialog", { state: "detached" });

/** Set SCREENSHOTS to a folder to see each view. */
const look = (name: string) => lookAt(page, `editor-${name}`);

async function setCell(id: string, column: string, text: string) {
  await page.fill(`[data-id=${id}] [data-column="${column}"] textarea`, text);
  await Promise.all([page.waitForResponse("**/draft/table"), page.keyboard.press("Enter")]);
}

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer({ env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "jardin", "editor", ["editor"]);
  ({ page, troubles } = await openConsole(browser, server));
  page.setDefaultTimeout(90_000);
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

describe("an editor's day", { timeout: 300_000 }, () => {
  it("signs in, and reaches a node's line from the map", async () => {
    await signIn(page, "editor");
    await page.click("[data-nav=editor]");
    await openView(page, "yaml");
    await page.locator(".flow-map [data-node=location]").press("Enter");
    expect((await page.textContent(".cm-activeLine"))?.trim()).toBe("location:");
    await look("flow");
  });

  it("completes a name, sees a dead end in the margin, and plays it", async () => {
    await page.click(".cm-line:has-text('- when: { location: indoor }') ~ :has-text('- otherwise: true') >> nth=0");
    await page.keyboard.press("End");
    for (const _ of "otherwise: true") await page.keyboard.press("Backspace");
    await page.keyboard.type("when: { location: ");
    await page.waitForSelector(".cm-tooltip-autocomplete li:has-text('outdoor')");
    await page.keyboard.type("uns");
    await page.waitForSelector(".cm-tooltip-autocomplete li[aria-selected]:has-text('unsure')");
    await page.click(".cm-tooltip-autocomplete li[aria-selected]");
    await page.keyboard.type(", stings: true }");
    expect(await page.textContent(".cm-activeLine")).toContain("when: { location: unsure, stings: true }");
    await page.click(".cm-line:has-text('- when: { location: indoor }') >> nth=0");
    await page.keyboard.press("End");
    for (const _ of " }") await page.keyboard.press("Backspace");
    await page.keyboard.type(", stings: false }");
    await page.click("[data-rule=dead-end] [data-action=play]");
    await page.waitForSelector("[data-shows=dead-end]");
    await page.waitForSelector(".cm-lint-marker-error");
    await look("counterexample");
  });

  it("finds the draft after a reload, cannot publish it, and discards it", async () => {
    await page.reload();
    await checked("danger");
    await act("publish");
    await page.waitForSelector("[data-part=check][data-tone=danger]");
    expect(await page.isDisabled("[data-action=confirm]")).toBe(true);
    await look("refused");
    await page.keyboard.press("Escape");
    await act("discard");
    await page.click("dialog [type=submit]");
    await checked("good");
  });

  it("talks to the draft, and adds a test that was proposed from a conversation", async () => {
    const { session_id } = await call("/sessions", { answers: { location: "outdoor" } }, "/v1/tenants/jardin");
    await call(`/sessions/${session_id}/golden`, { name: "Starts outdoors" });
    await page.reload();
    await page.click("[data-tab=preview]");
    await page.click(".editor-answers [data-value=ants]");
    await page.click(".editor-answers [data-value=outdoor]");
    await page.waitForSelector(".editor-state[data-node=behaviour]");
    await page.fill(".editor-composer input", "<b>hello</b>");
    await page.keyboard.press("Enter");
    await page.waitForSelector("[data-code=model_unavailable]");
    expect(await page.textContent(".editor-bubble[data-role=customer] >> nth=-1")).toBe("<b>hello</b>");
    await act("proposed");
    await look("proposed");
    await act("add-proposed");
    await checked("good");
    await look("preview");
  });

  it("edits a cell, imports a spreadsheet, pages through it and exports it", async () => {
    await openView(page, "products");
    await setCell("dry_bait", "price", "$ 9.000");
    await setCell("dry_bait", "name.en", "=Dry bait");
    await look("products");
    const rows = Array.from({ length: 1_000 }, (_, n) => `p${n};Señuelo ${n};Lure ${n}\r\n`).join("");
    await act("import");
    const list = workbookOf(["SKU", "Precio", "Stock"], ["dry_bait", 9_500, 4], [null, 100, 1]);
    await page.setInputFiles("[type=file]", { name: "list.xlsx", mimeType: "application/zip", buffer: list });
    await page.waitForSelector('dialog [data-code="ignored-row/no-id"]');
    await look("import-workbook");
    const buffer = iconv.encode(`id;name.es;name.en\r\n${rows}`, "windows-1252");
    await page.setInputFiles("[type=file]", { name: "more.csv", mimeType: "text/csv", buffer });
    await page.waitForSelector("dialog [data-code]", { state: "detached" });
    await page.waitForSelector("[data-action=apply]:enabled");
    await look("import");
    await act("apply");
    await page.fill("[type=search]", "senuelo 999");
    await page.waitForSelector("[data-id=p999]");
    await page.fill("[type=search]", "");
    expect(await page.locator(".editor-grid tbody tr").count()).toBe(25);
    const [download] = await Promise.all([page.waitForEvent("download"), act("export")]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/"'=Dry bait".*"Señuelo 999"/s);
    await act("undo");
    await page.waitForSelector("[data-id=p0]", { state: "detached" });
  });

  it("is shown a breach that the explorer found, and plays it in the preview", async () => {
    const events = [
      { type: "answer", answers: { location: "outdoor", behaviour: "cuts_leaves", pets_or_children: true } },
      { type: "product", change: "recall", product: "trunk_barrier" },
    ];
    const sentences = ["First", "Second", "Wrong"];
    const breach = { kind: "unavailable_advice", events, story: { en: sentences, es: sentences } };
    // The engine has no breach to find, so one is added to a real report.
    const addBreach = async (route) => {
      const report = await (await route.fetch({ timeout: 0 })).json();
      report.tests.failures = [{ kind: "sequence", name: "a promise", failure: "Wrong", breach }];
      await route.fulfill({ json: report });
    };
    await page.route("**/versions", (route) =>
      route.request().method() === "POST" ? addBreach(route) : route.continue(),
    );
    await act("publish");
    await page.waitForSelector("[data-part=tests] [data-depth='2']");
    expect(await page.locator("[data-breach=unavailable_advice] li").allTextContents()).toEqual(["First", "Second"]);
    await look("breach");
    await page.unroute("**/versions");
    await page.click("[data-breach] [data-action=play]");
    await page.waitForSelector("[data-shows=unavailable_advice]:visible");
    expect(await page.locator("[data-code=narration]:visible").count()).toBe(2);
    await page.waitForSelector("[data-product=trunk_barrier] s:visible");
    await look("breach-played");
  });

  it("meets another editor's publication, merges it, and publishes both with the comments", async () => {
    const { version, sources } = await liveVersion();
    const theirs = {
      "products.yaml": sources["products.yaml"].replace("$ 8.500", "$ 8.800"),
      "faq.yaml": `# Theirs\n${sources["faq.yaml"]}`,
    };
    await call("/versions", { base: version, sources: { ...sources, ...theirs } });
    await act("publish");
    await page.check(".editor-conflict [value=mine]");
    await look("merge");
    await act("merge");
    await act("publish");
    await page.waitForSelector("[data-part=tests][data-tone=good]");
    await look("publish");
    await act("confirm");
    await closed();

    const published = (await liveVersion()).sources;
    expect(published["faq.yaml"]).toBe(theirs["faq.yaml"]);
    expect(published["products.yaml"]).toBe(
      sources["products.yaml"].replace("$ 8.500", "$ 9.000").replace("Dry leafcutter bait", "=Dry bait"),
    );
    expect(Object.keys(published)).toHaveLength(Object.keys(sources).length + 1);
    await eventually(async () => (await call("/proposed-tests")).items).toEqual([]);
  });

  it("reads the history and rolls back", async () => {
    const first = (await call("/versions")).items.at(-1).version;
    await openView(page, "history");
    await page.waitForSelector(".editor-diff[data-file='products.yaml']");
    await look("history");
    await page.click(`[data-version="${first}"]`);
    await act("rollback");
    await page.click("dialog [type=submit]");
    await closed();
    expect((await call("/versions")).live).toBe(first);
    await openView(page, "products");
    const price = () => page.inputValue("[data-id=dry_bait] [data-column=price] textarea");
    await eventually(price).toBe("$ 8.500");
    expect(troubles).toEqual([]);
  });

  it("works in Spanish, in the dark, on a tablet", async () => {
    await page.close();
    const tablet = {
      viewport: { width: 820, height: 1100 },
      hasTouch: true,
      locale: "es",
      colorScheme: "dark",
    } as const;
    ({ page, troubles } = await openConsole(browser, server, tablet));
    await signIn(page, "editor");
    await page.tap("[data-nav=editor]");
    await page.waitForSelector(".canvas [data-card=start]");
    await look("tablet");
    await openView(page, "faq");
    await page.waitForSelector("th:has-text('Pregunta')");
    await look("tablet-faq");
    expect(troubles).toEqual([]);
  });
});
