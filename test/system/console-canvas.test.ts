import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { diffLines } from "diff";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { addAccount, CONSOLE_ENV, look, openConsole, signIn } from "../support/console.ts";
import { customer } from "../support/customer.ts";
import { type Editor, openEditor } from "../support/editor.ts";
import { eventually } from "../support/eventually.ts";
import { CHECKOUT, runSenda, type Server, scratchFolder, startServer } from "../support/serve.ts";

const root = scratchFolder();
let server: Server;
let browser: Browser;

beforeAll(async () => {
  for (const folder of ["flows/jardin", "knowledge/jardin"])
    cpSync(join(CHECKOUT, folder), join(root, folder), { recursive: true });
  mkdirSync(join(root, "flows/bicis"));
  [server, browser] = await Promise.all([startServer({ root, env: CONSOLE_ENV }), launchBrowser()]);
  await addAccount(server, "bicis", "nueva", ["owner", "ops", "editor"]);
  for (const name of ["editora", "teclado", "movil"]) await addAccount(server, "jardin", name, ["editor"]);
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** A customer's state after pressing these buttons, in order. */
async function stateAfter(tenant: string, ...presses: unknown[]) {
  const { first, press } = await customer(server.url, tenant, { language: "es" });
  let turn = first;
  for (const value of presses) turn = await press({ [turn.question.field]: value });
  return turn.state;
}

async function insert(
  { page, submit }: Editor,
  way: string,
  kind: string,
  text: string,
  more?: () => Promise<unknown>,
) {
  await page.click(`${way} [data-action=insert]`);
  await page.check(`dialog [name=kind][value=${kind}]`);
  await page.fill("dialog [data-box=text] textarea >> nth=0", text);
  await more?.();
  await submit();
}

it("loads the canvas only when the editor is opened", async () => {
  await addAccount(server, "jardin", "ambas", ["ops", "editor"]);
  const { page } = await openConsole(browser, server);
  const scripts = () =>
    page.evaluate(async () => {
      const loaded = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
      return (await Promise.all(loaded.map(async ({ name }) => (await fetch(name)).text()))).join();
    });
  await signIn(page, "ambas");
  await page.waitForSelector("[data-section=inbox] h1");
  expect((await scripts()).includes("react-flow__")).toBe(false);
  await page.click("[data-nav=editor]");
  await page.waitForSelector("[data-card=start]");
  expect((await scripts()).includes("react-flow__")).toBe(true);
  await page.close();
});

describe("in Spanish, and never in YAML", { timeout: 300_000 }, () => {
  it("builds a flow from nothing, with a branch, a safety rule and a hand-off, and publishes it", async () => {
    const editor = await openEditor(browser, server, "nueva");
    const { page, act, tab, submit, checked } = editor;
    for (const section of ["inbox", "sessions", "drafts", "stock", "analytics"]) {
      await page.click(`[data-nav=${section}]`);
      await page.waitForSelector(`[data-section=${section}] h1`);
      await page.waitForSelector("main .spinner", { state: "detached" });
      expect.soft(await page.locator("main [role=alert]").allTextContents(), section).toEqual([]);
    }
    await page.goto(`${server.url}/admin/`);
    await page.waitForSelector("[data-stage=settings][data-done=false]");
    await act("type-products");
    await act("add-row");
    await page.fill("dialog [name=id]", "sellador");
    await page.fill("dialog [name^=name]", "Sellador líquido");
    await submit();
    await act("resume-launch");
    await page.waitForSelector("[data-products='1']");
    await act("next");
    await look(page, "canvas-launch");
    await page.click("[data-begin=blank]");
    await page.fill("dialog [name=name]", "Taller de bicis");
    await page.fill("dialog [name=greeting]", "¡Hola! Veamos qué le pasa a tu bici.");
    await submit();

    await insert(editor, "[data-card=start]", "ask", "¿Qué le pasa a la bici?", async () => {
      await page.fill("dialog [name=options]", "Pinchó una rueda\nNo frena: <b>nada</b>");
      await page.fill("dialog [data-box=label] textarea", "Problema");
      await look(page, "canvas-insert");
    });
    await insert(editor, "[data-step=problema] [data-way='=no_frena_b_nada_b']", "handoff", "Frenos");
    await page.check("[data-panel=step] [name=urgent]");
    await page.click("[data-step=problema] .card-head");
    await insert(editor, "[data-panel=step] [data-way='0']", "recommend", "Con esto se arregla.", () =>
      page.click("dialog [data-offered=sellador]"),
    );
    await page.click("[data-step=problema] .card-head");
    await insert(editor, "[data-panel=step] [data-way='0']", "confirm", "¿La rueda es sin cámara?");
    await page.click("[data-panel=step] [data-rule=dead-end] [data-fix=person]");
    await page.click("[data-panel=step] [data-action=close-panel]");
    await checked("good");
    expect(await page.textContent("[data-step=problema] [data-way='1']")).toBe("No frena: <b>nada</b>");

    await tab("safety");
    await act("add-rule");
    await page.click("dialog [data-offered=sellador]");
    await page.selectOption("dialog [name=subject]", "la_rueda_es_sin_camara");
    await page.selectOption("dialog [name=value]", "false");
    await look(page, "canvas-rule");
    await submit();
    await checked("danger");
    expect(await page.getAttribute("[data-tab=conversation] .badge", "data-tone")).toBe("danger");
    await page.click("[data-more=safety] summary");
    await page.selectOption("[data-box=only_if] [name=value]", "true");
    await checked("good");
    await page.press("[data-tab=goods]", "ArrowLeft");
    await page.waitForSelector("[data-tab=conversation][aria-selected=true]:focus");
    await page.waitForSelector("[data-step=frenos]");
    await look(page, "canvas-built");
    await editor.publish();

    await tab("launch");
    await page.waitForSelector("[data-stage=publish][data-done=true]");
    expect(await page.textContent("[data-part=embed] pre")).toContain(`${server.url}/widget.js" data-tenant="bicis"`);
    expect((await stateAfter("bicis", "pincho_una_rueda", true)).product_ids).toEqual(["sellador"]);
    expect(await stateAfter("bicis", "pincho_una_rueda", false)).toMatchObject({
      status: "handed_off",
      product_ids: [],
    });
    expect((await stateAfter("bicis", "no_frena_b_nada_b")).handoff_reason).toBe("frenos");
    expect(editor.troubles).toEqual([]);
    await page.close();
  });

  it("inserts a question on a path, mends its dead end, and a customer gets the new branch", async () => {
    for (const presses of [["ants", "outdoor"], ["ants", "outdoor", "cuts_leaves"], ["ants", "indoor"], ["rats"]])
      await stateAfter("jardin", ...presses);
    const editor = await openEditor(browser, server, "editora", { viewport: { width: 1500, height: 900 } });
    const { page, act, checked } = editor;
    await page.waitForSelector("[data-card=start]");
    await look(page, "canvas-jardin");
    await editor.find("donde ves las hormigas");
    await insert(editor, "[data-step=location] [data-way='1']", "confirm", "¿Es la cocina de un restaurante?", () =>
      page.fill("dialog [data-box=text] textarea[lang=en]", "Is it a restaurant's kitchen?"),
    );
    const added = "es_la_cocina_de_un";
    await page.waitForSelector(`[data-step=${added}] [data-problem=error]`);
    await look(page, "canvas-dead-end");
    await page.click("[data-panel=step] [data-rule=dead-end] [data-action=play]");
    await page.waitForSelector(`[data-shows=dead-end]`);
    await page.waitForSelector(`[data-step=${added}][data-lit]`);
    await look(page, "canvas-preview");
    await page.click("[data-rule=dead-end] [data-fix=person]");
    await checked("good");

    await act("publish");
    await page.waitForSelector(`[data-asks=${added}]`);
    await look(page, "canvas-outdated");
    await page.selectOption(`[data-asks=${added}] select`, "true");
    await page.waitForSelector("[data-part=outdated]", { state: "detached" });
    while (
      await page.locator("[data-action=accept], [data-part=tests][data-tone=good]").first().getAttribute("data-action")
    )
      await act("accept");
    await look(page, "canvas-publish");
    await act("confirm");
    await editor.closed();
    expect(await stateAfter("jardin", "ants", "indoor", false)).toMatchObject({ status: "handed_off" });
    expect((await stateAfter("jardin", "ants", "indoor", true)).current_node).toBe("behaviour");

    const file = join(root, "flows/jardin/flows.yaml");
    const before = readFileSync(file, "utf8");
    const pulled = await runSenda(["pull", "jardin", "--root", root], { env: { SENDA_DATA_DIR: server.dataDir } });
    expect(pulled.code, pulled.stderr).toBe(0);
    const parts = diffLines(before, readFileSync(file, "utf8"));
    expect(parts.filter(({ removed }) => removed).map(({ value }) => value)).toEqual(["        to: behaviour\n"]);
    expect(parts.flatMap(({ added, value }) => (added ? value : [])).join("")).toMatchInlineSnapshot(`
      "        to: es_la_cocina_de_un
        es_la_cocina_de_un:
          confirm: { es: ¿Es la cocina de un restaurante?, en: Is it a restaurant's kitchen? }
          yes: behaviour
          no: necesita_a_una_persona

        necesita_a_una_persona:
          handoff: needs_a_person
          label: { es: Necesita a una persona, en: Needs a person }
          collect: [ contact_name, contact_phone, contact_email, photo ]

      "
    `);
    expect(editor.troubles).toEqual([]);
    await page.close();
  });

  it("does an edit by keyboard alone", async () => {
    const editor = await openEditor(browser, server, "teclado", { colorScheme: "dark" });
    const { page } = editor;
    const { press, type } = { press: (key) => page.keyboard.press(key), type: (text) => page.keyboard.type(text) };
    async function tabTo(selector: string) {
      for (let count = 0; count < 60 && !(await page.$(`${selector}:focus`)); count++) await press("Tab");
      await page.waitForSelector(`${selector}:focus`);
    }
    await page.waitForSelector("[data-card=start]");
    await tabTo(".canvas-frame");
    for (const step of ["by_pest", "pest"]) {
      await press("ArrowRight");
      await page.waitForSelector(`[data-step=${step}][data-current]`);
    }
    await press("Enter");
    await tabTo("[data-panel=step] [data-way='1'] [data-action=insert]");
    await press("Enter");
    for (const _ of [1, 2, 3]) await press("ArrowDown");
    await tabTo("dialog textarea[lang=es]");
    await type("No las toques.");
    await tabTo("dialog [type=submit]");
    await press("Enter");
    await page.waitForSelector("[data-panel=step] h2:focus");
    await tabTo("[data-panel=step] [data-missing] textarea[lang=en]");
    await type("Do not touch them.");
    await look(page, "canvas-keyboard");
    await press("Escape");
    await page.waitForSelector(".canvas-frame:focus [data-step=no_las_toques][data-current]");
    expect((await editor.changes())["flows.yaml"]).toContain(
      "  no_las_toques:\n    say: { es: No las toques., en: Do not touch them. }\n    next: rat_signs\n",
    );
    for (const _ of [1, 2, 3, 4]) await press("Control+z");
    await eventually(editor.changes).toEqual({});
    await press("Control+Shift+z");
    await page.waitForSelector("[data-step=no_las_toques]");
    expect(editor.troubles).toEqual([]);
    await page.close();
  });

  it("is an outline on a phone, where Back closes a step", async () => {
    const editor = await openEditor(browser, server, "movil", PHONE);
    const { page, tab } = editor;
    await page.waitForSelector(".outline [data-step=pest]");
    await look(page, "canvas-phone");
    await page.tap("[data-step=pest] .card-head");
    await page.fill("[data-box=text] textarea[lang=es]", "¿Qué bicho es?");
    await look(page, "canvas-phone-step");
    await page.goBack();
    await page.waitForSelector("[data-step=pest] .card-title:text-is('¿Qué bicho es?')");
    await page.tap("[data-step=pest] [data-action=insert]");
    await look(page, "canvas-phone-insert");
    await editor.act("cancel");
    for (const view of ["safety", "languages"]) {
      await tab(view);
      await look(page, `canvas-phone-${view}`);
    }
    expect(editor.troubles).toEqual([]);
    await page.close();
  });
});
