import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { adminOf, type Editor, openEditor } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { type Server, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";

let server: Server;
let browser: Browser;

beforeAll(async () => {
  const root = writeProject({ shop: SHOP });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  for (const name of ["viajera", "antigua", "tablas", "lenta", "recarga", "una", "otra"])
    await addAccount(server, "shop", name, ["editor"]);
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const BOX = "[data-box=text] textarea[lang=en]";
const cell = (id: string, column: string) => `[data-id=${id}] [data-column="${column}"] textarea`;
const lookAgain = (page: Page) => page.evaluate("dispatchEvent(new Event('focus'))");

async function write({ page, find }: Editor, step: string, text: string) {
  await find(step);
  await page.fill(BOX, text);
}

it("loses no edit to a failed request, a reload, a second tab or a second computer", async () => {
  const home = await openEditor(browser, server, "viajera");
  const shop = await openEditor(browser, server, "viajera");
  await home.page.route("**/draft", (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));
  await write(home, "powder", "From home.");
  await home.page.waitForSelector("[data-part=unsaved]");
  await look(home.page, "saving-offline");
  await home.page.reload();
  await eventually(() => home.page.inputValue(BOX)).toBe("From home.");

  await write(shop, "bait", "From the shop.");
  await shop.saved();
  // The editor also looks by itself now and then, and this one must not learn of the edits below.
  await shop.page.route("**/draft", (route) => route.abort());
  await home.page.unrouteAll();
  await lookAgain(home.page);
  expect((await home.changes())["flows.yaml"]).toMatch(/From home.*\n.*From the shop/);

  const tab = await home.page.context().newPage();
  await tab.goto(home.page.url());
  await tab.fill(BOX, "From a tab.");
  await eventually(() => home.page.inputValue(BOX)).toBe("From a tab.");
  await tab.waitForSelector("[data-draft=saved]");
  await tab.close();

  await write(shop, "powder", "Meanwhile.");
  await shop.page.unrouteAll();
  await shop.act("settle");
  await shop.page.check(".editor-conflict [value=mine]");
  await look(shop.page, "saving-clash");
  await shop.act("merge");
  expect((await shop.changes())["flows.yaml"]).toMatch(/Meanwhile.*\n.*From the shop/);
  expect([...home.troubles, ...shop.troubles]).toEqual([]);
  await Promise.all([home.page.close(), shop.page.close()]);
});

it("knows its own save after a reload, although the response never came", async () => {
  const editor = await openEditor(browser, server, "recarga");
  const { page } = editor;
  let saves = 0;
  const arrived = new Promise((resolve) =>
    page.route("**/draft", (route) =>
      route.request().method() === "PUT" && saves++ === 0 ? resolve(route.fetch()) : route.continue(),
    ),
  );
  await write(editor, "powder", "First.");
  await arrived;
  await page.fill(BOX, "Second.");
  await page.reload();
  expect((await editor.changes())["flows.yaml"]).toContain("Second.");
  await page.close();
});

it("takes over a draft that only a browser held", async () => {
  const { version } = await adminOf(server, "shop").liveVersion();
  const changes = { "faq.yaml": `# Mine\n${SHOP["faq.yaml"]}` };
  const { page } = await openConsole(browser, server);
  await page.evaluate(
    (held) =>
      new Promise((done) => {
        const request = indexedDB.open("keyval-store");
        request.onupgradeneeded = () => request.result.createObjectStore("keyval");
        request.onsuccess = () => {
          const writing = request.result.transaction("keyval", "readwrite");
          writing.objectStore("keyval").put(held, "senda/draft/shop/antigua");
          writing.oncomplete = () => done(true);
        };
      }),
    { format: 1, base: version, changes },
  );
  await signIn(page, "antigua");
  await page.waitForSelector("[data-draft=saved]");
  await page.close();
  const elsewhere = await openEditor(browser, server, "antigua");
  expect(await elsewhere.changes()).toEqual(changes);
  await elsewhere.page.close();
});

it("works a table as a spreadsheet, takes a double tap as one, and marks a cell that was not saved", async () => {
  const editor = await openEditor(browser, server, "tablas");
  const { page, act } = editor;
  const products = async () => (await editor.changes())["products.yaml"];
  await editor.tab("products");
  await page.click(cell("sugar_gel", "id"));
  for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
  await page.keyboard.type("Dust\n");
  await page.waitForSelector("[data-id=dry_bait] textarea:focus");
  await eventually(products).toContain("Dust");
  await page.keyboard.press("Control+z");
  await eventually(editor.changes).toEqual({});

  await page.dblclick("[data-id=sugar_gel] [data-action=remove]", { delay: 60 });
  await eventually(products).toBe(SHOP["products.yaml"].replace(/.*\n/, ""));
  await act("undo");
  await page.waitForSelector("[data-id=sugar_gel]");

  await page.route("**/draft/table", (route) =>
    route.request().postDataJSON().edits ? route.abort() : route.continue(),
  );
  await page.fill(cell("dry_bait", "price"), "$ 5");
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-part=cells]");
  await page.reload();
  await page.waitForSelector(`${cell("dry_bait", "price")}[aria-invalid]`);
  await look(page, "saving-cell");
  await page.unrouteAll();
  const ofEarlierRelease = { format: 1, cells: [{ row: 0, id: "sugar_gel", column: "price", text: "$ 8" }] };
  await page.evaluate(
    (held) => sessionStorage.setItem("senda/cells/shop/tablas/products.yaml", held),
    JSON.stringify(ofEarlierRelease),
  );
  await page.reload();
  await act("retry");
  await eventually(products).toMatch(/price: "\$ 8".*price: "\$ 5"/s);
  expect(editor.troubles).toEqual([]);
  await page.close();
});

it("exports and imports a table with the cell that was still being saved", async () => {
  const editor = await openEditor(browser, server, "lenta");
  const { page, act } = editor;
  /** Holds back the saving of a price until `meanwhile` is done. */
  async function whileSaving(price: string, meanwhile: () => Promise<void>) {
    const held = [];
    await page.route("**/draft/table", (route) => held.push(route), { times: 1 });
    await page.fill(cell("dry_bait", "price"), price);
    await page.keyboard.press("Enter");
    await eventually(() => held.length).toBe(1);
    await meanwhile();
    await held[0].continue();
  }
  await editor.tab("products");
  await page.waitForSelector("[data-id=dry_bait]");

  const [download] = await Promise.all([page.waitForEvent("download"), whileSaving("$ 5", () => act("export"))]);
  expect(readFileSync(await download.path(), "utf8")).toContain("$ 5");

  await whileSaving("$ 6", async () => {
    await act("import");
    const buffer = Buffer.from("id,name.en\ntrap,Trap\n");
    await page.setInputFiles("dialog [type=file]", { name: "more.csv", mimeType: "text/csv", buffer });
  });
  await act("apply");
  await editor.closed();
  expect((await editor.changes())["products.yaml"]).toMatch(/\$ 6.*trap/s);
  expect(editor.troubles).toEqual([]);
  await page.close();
});

it("publishes two people's edits of neighbouring lines", async () => {
  const [one, other] = [await openEditor(browser, server, "una"), await openEditor(browser, server, "otra")];
  await write(one, "powder", "One's.");
  await write(other, "bait", "The other's.");
  await one.publish();
  await other.act("publish");
  await other.act("merge");
  await other.publish();
  expect((await adminOf(server, "shop").liveVersion()).sources["flows.yaml"]).toMatch(/One's.*\n.*The other's/);
  await Promise.all([one.page.close(), other.page.close()]);
});
