import { readFile } from "node:fs/promises";
import iconv from "iconv-lite";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look } from "../support/console.ts";
import { adminOf, type Editor, openEditor } from "../support/editor.ts";
import { type Server, startServer } from "../support/serve.ts";
import { writeProject } from "../support/shop.ts";

const FLOW = `format: 1
name: Hojas
languages: [es]
start: jabon
nodes:
  jabon: { recommend: [jabon] }
`;

const SHEET = `Clave de plagas
Plaga;Color;Telaraña;Tamaño
Pulgón;Verde|(Negro);no;1-3
Cochinilla;Blanco;no;2-6
Mosca blanca;Blanco;no;2-6
Arañuela;Rojo;sí;<1
`;

let server: Server;
let browser: Browser;
let editor: Editor;

beforeAll(async () => {
  const root = writeProject({ shop: { "flows.yaml": FLOW, "products.yaml": "- { id: jabon, name: Jabón }" } });
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "shop", "editor", ["editor"]);
  editor = await openEditor(browser, server, "editor");
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** Wide, and on a phone. Set SCREENSHOTS to a folder to see each view. */
async function lookAt(name: string) {
  const { page } = editor;
  await page.setViewportSize({ width: 390, height: 800 });
  await look(page, `signs-${name}-phone`, true);
  await page.setViewportSize({ width: 1280, height: 800 });
  await look(page, `signs-${name}`);
}

describe("staff who diagnose from a table", { timeout: 300_000 }, () => {
  it("add the step, upload its table, and see two rows that cannot be told apart", async () => {
    const { page, act, submit, closed } = editor;
    await page.click("[data-card=start] [data-action=insert]");
    await page.check("dialog [value=identify]");
    await page.fill("dialog [data-box=label] textarea", "Plaga");
    await lookAt("step");
    await submit();
    await act("open-table");
    await act("upload");
    await page.setInputFiles("[type=file]", {
      name: "Clave.csv",
      mimeType: "text/csv",
      buffer: iconv.encode(SHEET, "win1252"),
    });
    await page.waitForSelector("[name=add-signs]:checked");
    await lookAt("upload");
    await act("apply");
    await closed();
    await page.waitForSelector("[data-part=alike]");
    const alike = await page.locator("[data-alike]").evaluateAll((rows) => rows.map((row) => row.dataset.row));
    expect(alike).toEqual(["cochinilla", "mosca_blanca"]);
    await lookAt("alike");
  });

  it("add a sign and type the cells that tell them apart, by keyboard", async () => {
    const { page, act, submit, closed } = editor;
    await act("add-sign");
    await page.fill("dialog [data-box=question] textarea", "¿Vuela?");
    await page.selectOption("dialog [name=type]", "boolean");
    await page.fill("dialog [data-box=label] textarea", "Vuela");
    await submit();
    await page.waitForSelector("th[data-sign=vuela] button:focus");
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.check("dialog [data-value=false] [value=usual]");
    await lookAt("cell");
    await page.keyboard.press("Escape");
    await closed();
    for (const key of ["ArrowDown", "Enter", "Space", "Escape"]) await page.keyboard.press(key);
    await page.waitForSelector("[data-part=alike]", { state: "detached" });
    await page.reload();
    await editor.isSound();
    expect(await page.locator("td[data-sign=vuela]").allTextContents()).toEqual([
      "Cualquiera",
      "No",
      "Sí",
      "Cualquiera",
    ]);
    const [download] = await Promise.all([page.waitForEvent("download"), act("download")]);
    expect(await readFile(await download.path(), "utf8")).toContain("Mosca blanca;Blanco;No;2..6;Sí\r\n");
  });

  it("ask later whether it helped, add a wait that leads back, and skip ahead in the preview", async () => {
    const { page, act, submit, find, tab } = editor;
    await tab("flow");
    await find("Jabón");
    await page.selectOption("[name=result]", "later");
    await page.fill("[data-box=feedback_after] [name=amount]", "3");
    await page.selectOption("[data-box=feedback_after] [name=unit]", "week");
    await find("Plaga");
    await lookAt("form");
    await page.click('[data-panel=step] [data-way="0"] [data-action=insert]');
    await page.check("dialog [value=wait]");
    await submit();
    await page.selectOption("[name=back]", { index: 1 });
    await editor.isSound();
    await lookAt("wait");

    await page.goto(page.url().replace(/\?.*/, "?view=flow&panel=preview"));
    await page.click(".editor-answers [data-value=rojo]");
    while (
      !(await page
        .waitForSelector("[aria-busy=false] :is(.editor-answers, [data-product])")
        .then((it) => it.getAttribute("data-product")))
    ) {
      await Promise.all([page.waitForResponse("**/preview"), page.click(".editor-answers [data-value=unsure]")]);
    }
    await act("skip-ahead");
    await page.waitForSelector("[data-offer=feedback]");
    await lookAt("preview");
  });

  it("publish it", async () => {
    await editor.publish();
    const { sources } = await adminOf(server, "shop").liveVersion();
    expect(sources["plaga.csv"]).toContain("\nmosca_blanca,blanco,false,2..6,true\n");
    expect(sources["flows.yaml"]).toMatch(/wait: 1d.*feedback_after: 3w/s);
    expect(editor.troubles).toEqual([]);
  });
});
